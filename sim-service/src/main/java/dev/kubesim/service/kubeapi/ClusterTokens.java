package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.database.ServiceKeys;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.storage.SimulationKey;
import java.text.ParseException;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The Kubernetes port's bearer tokens: JWTs that the service signs for one simulation's id. Each names the API token
 * from which it came, and works only while that one does, so none needs storing.
 */
@Component
final class ClusterTokens {
    private static final String CLAIM = "kubesim.dev";

    private final MACSigner signer;
    private final MACVerifier verifier;

    /** @param serviceAccountToken what the cluster itself issued, or null for its administrator */
    record Grant(
            String tokenId, SimulationKey key, @Nullable String serviceAccountToken) {}

    ClusterTokens(ServiceKeys keys) throws JOSEException {
        byte[] secret = keys.findOrCreateRandom("kube-api-tokens");
        signer = new MACSigner(secret);
        verifier = new MACVerifier(secret);
    }

    String forAdministrator(Session session) {
        return sign(JsonObject.of("sub", UserInfo.ADMIN.name(), CLAIM, grantOf(session)));
    }

    /** It keeps the cluster's claims, for learners who decode it. */
    String forServiceAccount(Session session, String clusterToken) {
        String claims = new String(Base64.getUrlDecoder().decode(clusterToken.split("\\.")[1]), UTF_8);
        return sign(JsonText.parse(claims)
                .asObject()
                .with(CLAIM, grantOf(session).with("serviceAccountToken", clusterToken)));
    }

    Optional<Grant> verify(String token) {
        try {
            JWSObject jwt = JWSObject.parse(token);
            if (!jwt.verify(verifier)) {
                return Optional.empty();
            }
            JsonObject grant =
                    JsonText.parse(jwt.getPayload().toString()).asObject().object(CLAIM);
            SimulationKey key = new SimulationKey(
                    grant.string("tenant"), grant.string("name"), UUID.fromString(grant.string("id")));
            return Optional.of(
                    new Grant(grant.string("token"), key, Strings.emptyToNull(grant.string("serviceAccountToken"))));
        } catch (ParseException | JOSEException notOurs) {
            return Optional.empty();
        }
    }

    private static JsonObject grantOf(Session session) {
        SimulationKey key = session.key();
        return JsonObject.of(
                        "tenant",
                        key.tenant(),
                        "name",
                        key.name(),
                        "id",
                        key.id().toString())
                .with("token", session.caller().tokenId());
    }

    private String sign(JsonObject claims) {
        JWSObject jwt = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims.toString()));
        try {
            jwt.sign(signer);
        } catch (JOSEException e) {
            throw new IllegalStateException("could not sign a token", e);
        }
        return jwt.serialize();
    }
}
