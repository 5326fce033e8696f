package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.contract.ClassAction;
import dev.kubesim.service.contract.ClassActionResults;
import dev.kubesim.service.contract.ClassActivityApi;
import dev.kubesim.service.contract.ResultRequest;
import dev.kubesim.service.contract.SimulationView;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.history.EventFilters;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.http.Representations;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.threads.Errands;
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
    private final Results results;
    private final Simulations simulations;
    private final Errands errands;
    private final ClassActions actions;
    private final ClassStreams streams;

    ClassActivityController(
            Classes classes,
            ClassStore store,
            Results results,
            Simulations simulations,
            Errands errands,
            ClassActions actions,
            ClassStreams streams) {
        this.results = results;
        this.simulations = simulations;
        this.errands = errands;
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
                    ProgressSheet sheet = new ProgressSheet(group, store.seats(group), results.of(group));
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
                .flatMap(group -> request.flatMap(action -> actions.perform(group, caller, action)));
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

    @Override
    public Mono<SimulationView> openResult(
            String name,
            String subject,
            Mono<ResultRequest> request,
            @Nullable String idempotencyKey,
            ServerWebExchange exchange) {
        return classes.open(Caller.of(exchange), name)
                .flatMap(group -> request.flatMap(body -> errands.run(
                        new Errands.Line(group.tenant(), "results of " + group.id()),
                        cancellation -> open(group, subject, body.getName()))));
    }

    private SimulationView open(ClassRecord group, String subject, String name) {
        Seat seat = classes.seat(group, subject);
        Bytes state = classes.handedIn(seat);
        ClassRecord.Plan plan = group.plan();
        SimulationRecord review = SimulationRecord.of(group.tenant(), name, plan.settings())
                .assigned(plan.assignment().inClass(null));
        return requireNonNull(simulations.create(review, plan.clock(), state).block());
    }
}
