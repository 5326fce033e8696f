import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.JSON;
import org.openapitools.client.api.TerminalApi;
import org.openapitools.client.model.ExecRequest;
import org.openapitools.client.model.ExecResult;

/** The generated client with one token, and the checks on what it gives. */
final class Connection {
    final ApiClient client;
    private String lastAnswer = "";

    Connection(String url, String token) {
        client = new ApiClient(new OkHttpClient.Builder()
                .addInterceptor(chain -> remember(chain.proceed(chain.request())))
                .build());
        client.setBasePath(url).setReadTimeout(60_000).setBearerToken(token);
    }

    private Response remember(Response response) throws IOException {
        lastAnswer = response.peekBody(Long.MAX_VALUE).string();
        return response;
    }

    Connection as(String token) {
        return new Connection(client.getBasePath(), token);
    }

    /** Checks that the model of the last answer has all that the service sent. */
    <T> T whole(T model) {
        expectWithin(
                JsonParser.parseString(lastAnswer),
                JSON.getGson().toJsonTree(model),
                model.getClass().getSimpleName());
        return model;
    }

    String run(String lab, String command) throws ApiException {
        ExecResult result = whole(new TerminalApi(client).exec(lab, new ExecRequest().command(command), null));
        return result.getStdout() + result.getStderr();
    }

    /** For an answer that is not JSON. */
    static String text(Call call) throws IOException {
        try (Response response = call.execute()) {
            expect(response.code(), 200);
            return response.body().string();
        }
    }

    static void expect(Object actual, Object expected) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError("expected " + expected + ", and got " + actual);
        }
    }

    static void expectIn(String text, String part) {
        if (!text.contains(part)) {
            throw new AssertionError("expected " + part + " in " + text);
        }
    }

    /** A model leaves nulls out, has an empty list for an absent one, and spells times in its own way. */
    static void expectWithin(JsonElement sent, JsonElement kept, String place) {
        if (sent.isJsonNull()) {
            return;
        } else if (kept == null) {
            throw new AssertionError(place + " is lost");
        } else if (sent.isJsonObject()) {
            sent.getAsJsonObject()
                    .asMap()
                    .forEach((key, value) ->
                            expectWithin(value, kept.getAsJsonObject().get(key), place + "." + key));
        } else if (sent.isJsonArray()) {
            expect(kept.getAsJsonArray().size(), sent.getAsJsonArray().size());
            for (int index = 0; index < sent.getAsJsonArray().size(); index++) {
                expectWithin(
                        sent.getAsJsonArray().get(index), kept.getAsJsonArray().get(index), place + "[]");
            }
        } else if (sent.getAsString().matches("\\d{4}-[-\\d]+T[:.\\d]+Z")) {
            expect(Instant.parse(kept.getAsString()), Instant.parse(sent.getAsString()));
        } else if (sent.getAsJsonPrimitive().isNumber()) {
            expect(
                    kept.getAsBigDecimal().stripTrailingZeros(),
                    sent.getAsBigDecimal().stripTrailingZeros());
        } else {
            expect(kept, sent);
        }
    }
}
