package dev.kubesim.service.history;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.contract.ObjectChangePage;
import dev.kubesim.service.contract.ObjectDiffPage;
import dev.kubesim.service.contract.TimeTravelApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Replay;
import dev.kubesim.service.hosting.Room;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.simulation.SavedStates;
import dev.kubesim.service.simulation.Sessions;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Looks into the past by replaying it, so that nothing need be stored per change. */
@RestController
class TimeTravelController implements TimeTravelApi {
    private final Sessions sessions;
    private final SavedStates states;
    private final Replay replay;
    private final Room room;

    TimeTravelController(Sessions sessions, SavedStates states, Replay replay, Room room) {
        this.sessions = sessions;
        this.states = states;
        this.replay = replay;
        this.room = room;
    }

    @Override
    public Mono<ObjectDiffPage> getDiff(
            String name,
            Long from,
            @Nullable Long to,
            Integer limit,
            @Nullable String after,
            ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> Mono.zip(states.find(session, null, from), states.find(session, null, to)))
                .flatMap(both -> Blocking.call(() -> Differences.between(storeOf(both.getT1()), storeOf(both.getT2()))))
                .map(changes ->
                        Page.counted(changes.stream().skip(Page.offset(after)).toList(), after, limit))
                .map(page -> new ObjectDiffPage(page.items(), page.next()));
    }

    @Override
    public Mono<ObjectChangePage> getObjectHistory(
            String name,
            String object,
            @Nullable String namespace,
            @Nullable Integer timeline,
            Integer limit,
            @Nullable String after,
            ServerWebExchange exchange) {
        return sessions.open(exchange, name).flatMap(session -> {
            ObjectTracker tracker = new ObjectTracker(
                    EventFilters.of(null, object, namespace, null, null), Page.offset(after), limit + 1L);
            return replay.observe(session.key(), timeline, tracker)
                    .map(done -> Page.counted(done.changes(), after, limit))
                    .map(page -> new ObjectChangePage(page.items(), page.next()));
        });
    }

    private StoreReader storeOf(Bytes state) {
        return room.restore(state).store();
    }
}
