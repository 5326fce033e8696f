package dev.kubesim.service.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.service.database.ServiceKeys;
import java.util.Base64;
import org.springframework.stereotype.Component;

/** Signs deliveries as Standard Webhooks does. A webhook's secret is derived from its id, so none is stored. */
@Component
final class Signatures {
    private final byte[] rootKey;

    Signatures(ServiceKeys keys) {
        rootKey = keys.findOrCreateRandom("webhooks");
    }

    String secretOf(String webhookId) {
        return "whsec_" + Base64.getEncoder().encodeToString(keyOf(webhookId));
    }

    String sign(String webhookId, String deliveryId, long epochSecond, String body) {
        return "v1,"
                + Base64.getEncoder()
                        .encodeToString(hmac(keyOf(webhookId), deliveryId + "." + epochSecond + "." + body));
    }

    private byte[] keyOf(String webhookId) {
        return hmac(rootKey, webhookId);
    }

    private static byte[] hmac(byte[] key, String text) {
        return Hashing.hmacSha256(key).hashString(text, UTF_8).asBytes();
    }
}
