package dev.kubesim.service.sharding;

import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.hosting.NewSimulation;
import dev.kubesim.service.hosting.Restoration;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tty.TerminalCall;
import java.util.List;
import reactor.core.publisher.Mono;

/** The methods of {@link Hosting}. A call is an operation, a simulation's key, and the method's argument if it has one. */
enum Operation {
    CREATE,
    ASK,
    REACH,
    PEEK,
    RESTORE,
    HIBERNATE,
    FORGET;

    byte[] encode(SimulationKey key, Object... argument) {
        return Wire.encode(List.of(this, key, List.of(argument)));
    }

    static Mono<?> perform(byte[] encoded, Hosting hosting) {
        List<?> call = Wire.decode(encoded);
        SimulationKey key = (SimulationKey) call.get(1);
        List<?> argument = (List<?>) call.get(2);
        return switch ((Operation) call.get(0)) {
            case CREATE -> hosting.create((NewSimulation) argument.get(0));
            case ASK -> hosting.ask(key, (Call<?>) argument.get(0));
            case REACH -> hosting.reach(key, (TerminalCall<?>) argument.get(0));
            case PEEK -> hosting.peek(key);
            case RESTORE -> hosting.restore(key, (Restoration) argument.get(0));
            case HIBERNATE -> hosting.hibernate(key);
            case FORGET -> hosting.forget(key);
        };
    }
}
