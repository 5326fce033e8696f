package dev.kubesim.service.classroom;

import dev.kubesim.service.contract.ClassAction;
import dev.kubesim.service.contract.ClassActionResults;
import dev.kubesim.service.contract.ClassActivityApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.history.EventFilters;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.http.Representations;
import dev.kubesim.service.tenant.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
class ClassActivityController implements ClassActivityApi {
    private final Classes classes;
    private final ClassStore store;
    private final ClassActions actions;
    private final ClassStreams streams;

    ClassActivityController(Classes classes, ClassStore store, ClassActions actions, ClassStreams streams) {
        this.classes = classes;
        this.store = store;
        this.actions = actions;
        this.streams = streams;
    }

    @Override
    public Mono<Resource> getClassProgress(String name, @Nullable String format, ServerWebExchange exchange) {
        MediaType type = Representations.choose(exchange, format, MediaType.APPLICATION_JSON, ProgressSheet.CSV);
        return classes.open(Caller.of(exchange), name)
                .flatMap(group -> Blocking.call(() -> {
                    ProgressSheet sheet = new ProgressSheet(group, store.seats(group), store.standings(group));
                    return Representations.of(
                            type.equals(ProgressSheet.CSV)
                                    ? sheet.toCsv()
                                    : sheet.toJson().toString());
                }));
    }

    @Override
    public Mono<ClassActionResults> actOnClass(
            String name, Mono<ClassAction> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return classes.open(caller, name)
                .flatMap(group -> request.flatMap(action -> actions.perform(group, caller.subject(), action)));
    }

    @Override
    public Flux<ServerSentEvent<Object>> streamClassEvents(
            String name,
            @Nullable Long lastEventId,
            @Nullable Long after,
            @Nullable List<String> types,
            ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return Frames.endingQuietly(classes.open(caller, name)
                .flatMapMany(group -> streams.follow(
                        caller, group, EventFilters.types(types), lastEventId != null ? lastEventId : after)));
    }
}
