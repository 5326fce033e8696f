package dev.kubesim.engine.apiserver.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** An API server with no controllers, which a test can restore from its own snapshot at any point. */
final class ServerUnderTest {
    Kernel kernel = Kernel.start(Settings.withSeed(7));
    KubeApiServer server = new KubeApiServer(kernel);

    ServerUnderTest() {
        server.bootstrap();
        call("POST", "/api/v1/namespaces/default/serviceaccounts", "metadata: {name: default}");
    }

    static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }

    static ApiRequest request(String method, String pathAndQuery) {
        List<String> parts = Splitter.on('?').splitToList(pathAndQuery);
        ApiRequest request = ApiRequest.of(method, parts.get(0), UserInfo.ADMIN);
        for (String parameter :
                parts.size() == 1 ? List.<String>of() : Splitter.on('&').splitToList(parts.get(1))) {
            int sign = parameter.indexOf('=');
            request = request.withQuery(parameter.substring(0, sign), parameter.substring(sign + 1));
        }
        return request;
    }

    ApiResponse call(String method, String path) {
        return server.handle(request(method, path));
    }

    ApiResponse call(String method, String path, String body) {
        return server.handle(request(method, path).withBody(YamlText.parse(body)));
    }

    /** The answer to a request that must succeed. */
    Resource ok(String method, String path, String body) {
        ApiResponse response = body.isEmpty() ? call(method, path) : call(method, path, body);
        assertThat(response.isSuccess()).as("%s", response.body()).isTrue();
        return new Resource(response.body());
    }

    Resource get(String path) {
        return ok("GET", path, "");
    }

    Api client() {
        return server.client(Component.controller("test-controller"));
    }

    void advance(long seconds) {
        long end = kernel.now() + seconds * 1000;
        while (kernel.timeline().nextDueMillis() <= end) {
            kernel.timeline().fireNext();
        }
        kernel.timeline().skipTo(end);
    }

    void restore() {
        String digest = kernel.digest();
        restore(kernel.snapshot());
        assertThat(kernel.digest()).isEqualTo(digest);
    }

    void restore(Bytes snapshot) {
        kernel = Kernel.restore(snapshot);
        server = new KubeApiServer(kernel);
        kernel.finishWiring();
    }
}
