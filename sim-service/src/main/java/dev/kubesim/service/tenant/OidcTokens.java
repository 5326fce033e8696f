package dev.kubesim.service.tenant;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.contract.Role;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusReactiveJwtDecoder;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * An OIDC provider's JWTs. None is stored: a caller's token id spells out what its JWT granted and until when. Such an
 * id comes back only from the service's own memory, or under its signature in a kubeconfig.
 */
@Component
final class OidcTokens {
    private static final Logger LOG = LoggerFactory.getLogger(OidcTokens.class);
    private static final String ID_PREFIX = "oidc:";
    private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]*");
    private static final int MAX_CLAIM_LENGTH = 255;

    private final Cache<String, Boolean> knownTenants = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(15))
            .build();
    private final OidcProperties properties;
    private final TenantRepository tenants;

    /** The provider is first asked when a JWT comes, so the service starts without it. */
    private final Supplier<ReactiveJwtDecoder> decoder = Suppliers.memoize(this::newDecoder);

    OidcTokens(OidcProperties properties, TenantRepository tenants) {
        this.properties = properties;
        this.tenants = tenants;
    }

    static boolean isTheirs(String tokenId) {
        return tokenId.startsWith(ID_PREFIX);
    }

    boolean mayHaveIssued(String token) {
        return !properties.issuer().isEmpty() && JWT.matcher(token).matches();
    }

    Mono<Caller> authenticate(String token) {
        return Mono.defer(() -> decoder.get().decode(token))
                .onErrorMap(OidcTokens::explain)
                .flatMap(jwt -> current(idOf(jwt)))
                .switchIfEmpty(Mono.error(() -> refusal("it has expired, or its tenant does not exist")));
    }

    /** Empty once the JWT has expired, its tenant is gone, or its provider is no longer the service's. */
    Mono<Caller> current(String tokenId) {
        JsonObject grant = JsonText.parse(tokenId.substring(ID_PREFIX.length())).asObject();
        if (!grant.string("issuer").equals(properties.issuer())
                || grant.longInteger("expires", 0) <= System.currentTimeMillis()) {
            return Mono.empty();
        }
        Caller caller = new Caller(
                tokenId, grant.string("tenant"), Role.fromValue(grant.string("role")), grant.string("subject"), false);
        return Mono.just(caller).filterWhen(found -> exists(found.tenant()));
    }

    void forgetTenant(String tenant) {
        knownTenants.invalidate(tenant);
    }

    private Mono<Boolean> exists(String tenant) {
        return knownTenants.getIfPresent(tenant) != null
                ? Mono.just(true)
                : Blocking.call(() -> knownTenants.get(tenant, name -> tenants.existsById(name) ? true : null) != null);
    }

    private String idOf(Jwt jwt) {
        Instant expiry = jwt.getExpiresAt();
        if (expiry == null) {
            throw refusal("it has no exp claim");
        }
        Object roles = claim(jwt.getClaims(), properties.roleClaim());
        boolean isInstructor = roles instanceof Collection<?> several
                ? several.contains(properties.instructorRole())
                : properties.instructorRole().equals(roles);
        return ID_PREFIX
                + JsonObject.of("issuer", properties.issuer(), "expires", expiry.toEpochMilli())
                        .with(
                                "tenant",
                                properties.tenant().isEmpty()
                                        ? text(jwt, properties.tenantClaim())
                                        : properties.tenant())
                        .with("role", (isInstructor ? Role.INSTRUCTOR : Role.STUDENT).getValue())
                        .with("subject", text(jwt, properties.subjectClaim()));
    }

    private static String text(Jwt jwt, String name) {
        if (claim(jwt.getClaims(), name) instanceof String text
                && !text.isEmpty()
                && text.length() <= MAX_CLAIM_LENGTH
                && text.chars().noneMatch(Character::isISOControl)) {
            return text;
        }
        throw refusal("its claim " + name + " must be text of 1 to " + MAX_CLAIM_LENGTH + " characters");
    }

    /** The whole name goes first, since some providers name claims by URLs, which have dots of their own. */
    private static @Nullable Object claim(Map<?, ?> claims, String name) {
        int dot = name.indexOf('.');
        if (claims.containsKey(name) || dot < 0) {
            return claims.get(name);
        }
        return claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? claim(inner, name.substring(dot + 1))
                : null;
    }

    private ReactiveJwtDecoder newDecoder() {
        NimbusReactiveJwtDecoder nimbus =
                NimbusReactiveJwtDecoder.withIssuerLocation(properties.issuer()).build();
        nimbus.setJwtValidator(JwtValidators.createDefaultWithValidators(
                List.of(new JwtIssuerValidator(properties.issuer()), new JwtAudienceValidator(properties.audience()))));
        return nimbus;
    }

    private static Problem explain(Throwable failure) {
        if (failure instanceof BadJwtException) {
            return refusal(String.valueOf(failure.getMessage()));
        }
        LOG.warn(
                "Could not get the OIDC provider's keys: {}",
                Throwables.getRootCause(failure).toString());
        return Problem.unavailable("the OIDC provider's keys are not available");
    }

    private static Problem refusal(String cause) {
        return Problem.unauthorized("the JWT is refused: " + cause);
    }
}
