package dev.kubesim.service.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ticker;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

final class OidcKeysTest {
    private final JWK first = new ECKeyGenerator(Curve.P_256).keyID("first").generate();
    private final JWK second = new ECKeyGenerator(Curve.P_256).keyID("second").generate();
    private final AtomicInteger requests = new AtomicInteger();
    private volatile Mono<JWKSet> provider = Mono.just(new JWKSet(first));
    private volatile Duration now = Duration.ZERO;
    private final OidcKeys keys =
            new OidcKeys(Mono.defer(() -> provider).doOnSubscribe(request -> requests.incrementAndGet()), new Ticker() {
                @Override
                public long read() {
                    return now.toNanos();
                }
            });

    OidcKeysTest() throws JOSEException {}

    private Mono<Boolean> has(JWK wanted) {
        return keys.matching(key -> key.getKeyID().equals(wanted.getKeyID())).hasElements();
    }

    private boolean worksAt(long seconds, JWK key) {
        now = Duration.ofSeconds(seconds);
        return has(key).block();
    }

    @Test
    void aWithdrawnKeyWorksForAMinuteAtMost() {
        assertThat(worksAt(0, first)).isTrue();
        provider = Mono.just(new JWKSet(second));

        assertThat(worksAt(59, first)).isTrue();
        assertThat(requests).hasValue(1);
        assertThat(worksAt(60, first)).isFalse();
    }

    @Test
    void aNewKeyWorksAtOnceAndThoseWhoAskTogetherShareOneRequest() {
        assertThat(worksAt(0, first)).isTrue();
        Sinks.One<JWKSet> answer = Sinks.one();
        provider = answer.asMono();
        now = Duration.ofSeconds(2);

        var waiting =
                Flux.range(0, 50).flatMap(caller -> has(second)).collectList().toFuture();
        assertThat(worksAt(2, first)).as("a known key does not wait").isTrue();
        answer.emitValue(new JWKSet(second), Sinks.EmitFailureHandler.FAIL_FAST);

        assertThat(waiting.join()).hasSize(50).containsOnly(true);
        assertThat(requests).hasValue(2);
    }

    @Test
    void theLastKeysServeThroughAShortOutage() {
        assertThat(worksAt(0, first)).isTrue();
        provider = Mono.error(new IOException("the provider is down"));

        assertThat(worksAt(60, first)).isTrue();
        assertThat(worksAt(119, first)).isTrue();
        assertThat(requests).hasValue(2);
        assertThat(worksAt(898, first)).isTrue();
        assertThatThrownBy(() -> worksAt(900, first)).hasMessageContaining("keys are not available");

        provider = Mono.just(new JWKSet(first));
        assertThat(worksAt(901, first)).isTrue();
    }
}
