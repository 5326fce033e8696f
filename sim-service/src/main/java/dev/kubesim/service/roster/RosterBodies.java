package dev.kubesim.service.roster;

import com.google.common.base.Strings;
import dev.kubesim.service.contract.ClassRequest;
import dev.kubesim.service.contract.StudentsRequest;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Bodies;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.http.codec.HttpMessageReader;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads a CSV body as the request that has it for its {@code roster}, and takes the other fields from the query. */
@Component
public final class RosterBodies implements HttpMessageReader<Object>, WebFluxConfigurer {
    private static final MediaType CSV = new MediaType("text", "csv");

    public static boolean isCsv(@Nullable MediaType type) {
        return CSV.includes(type);
    }

    @Override
    public void configureHttpMessageCodecs(ServerCodecConfigurer codecs) {
        codecs.customCodecs().register(this);
    }

    @Override
    public List<MediaType> getReadableMediaTypes() {
        return List.of(CSV);
    }

    @Override
    public boolean canRead(ResolvableType type, @Nullable MediaType mediaType) {
        return isCsv(mediaType) && (type.toClass() == ClassRequest.class || type.toClass() == StudentsRequest.class);
    }

    @Override
    public Flux<Object> read(ResolvableType type, ReactiveHttpInputMessage request, Map<String, Object> hints) {
        return readMono(type, request, hints).flux();
    }

    @Override
    public Mono<Object> readMono(ResolvableType type, ReactiveHttpInputMessage request, Map<String, Object> hints) {
        MultiValueMap<String, String> query = ((ServerHttpRequest) request).getQueryParams();
        return Bodies.join(request.getBody())
                .map(content -> RosterFile.of(content, request.getHeaders().getContentType()))
                .flatMap(file -> Blocking.call(
                        () -> Rosters.plain(file.read(Columns.Choice.NONE).everybody())))
                .map(roster -> type.toClass() == StudentsRequest.class
                        ? new StudentsRequest().roster(roster)
                        : new ClassRequest(Strings.nullToEmpty(query.getFirst("name")))
                                .scenario(query.getFirst("scenario"))
                                .roster(roster));
    }
}
