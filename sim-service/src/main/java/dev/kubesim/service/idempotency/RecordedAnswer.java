package dev.kubesim.service.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.tenant.IssuedTokens;
import dev.kubesim.service.tenant.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a call answered, with its tokens' secrets taken out.
 *
 * @param tokens each as "tenant/id"; in the body, {@link #placeholder} stands where its secret was
 * @param resumePath for a stream, the route that gives it again; its body is not kept
 */
record RecordedAnswer(
        int status,
        @Nullable String contentType,
        Bytes body,
        List<String> tokens,
        @Nullable String resumePath) {
    static RecordedAnswer of(
            int status,
            @Nullable String contentType,
            byte[] body,
            List<IssuedTokens.Issued> issued,
            @Nullable String resumePath) {
        if (issued.isEmpty()) {
            return new RecordedAnswer(status, contentType, Bytes.copyOf(body), List.of(), resumePath);
        }
        String text = new String(body, UTF_8);
        List<String> tokens = new ArrayList<>();
        for (IssuedTokens.Issued token : issued) {
            tokens.add(token.tenant() + "/" + token.id());
            text = text.replace(token.secret(), placeholder(token.id()));
        }
        return new RecordedAnswer(status, contentType, Bytes.utf8(text), tokens, resumePath);
    }

    RecordedAnswer withBody(Bytes other) {
        return new RecordedAnswer(status, contentType, other, tokens, resumePath);
    }

    /** The body with new secrets, which end the ones that it first had. It waits for the database. */
    byte[] bodyWithNewSecrets(Tokens issuer) {
        if (tokens.isEmpty()) {
            return body.toArray();
        }
        String text = body.text();
        for (String token : tokens) {
            String[] tenantAndId = token.split("/");
            text = text.replace(placeholder(tenantAndId[1]), issuer.reissue(tenantAndId[0], tenantAndId[1]));
        }
        return text.getBytes(UTF_8);
    }

    private static String placeholder(String tokenId) {
        return "secret-of-" + tokenId;
    }
}
