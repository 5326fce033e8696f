package dev.kubesim.engine.program.helm.run;

import static com.google.common.base.Preconditions.checkState;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a command be written from top to bottom, and yet pause anywhere with all its progress as data.
 *
 * <p>After a pause the command is run again from its start, in silence. A step that is over gives its result or its error
 * again, and the one that paused goes on. So whatever reads or changes the lab is a step, and a step either does such a
 * thing or has steps within it. Steps are known by their names, which are stored: renaming one needs an upgrade.
 */
public final class HelmSteps {
    /** Enough for a few dozen objects, which therefore reach the cluster before any controller acts. */
    private static final long STEP_NANOS = 20_000_000;

    /**
     * @param results by path, such as "install/pre-install/0/create/". A step's own replaces those of the steps within it.
     * @param progress what the step that paused has got so far
     */
    @Stored("helm")
    public record Journal(
            SortedMap<String, StepResult> results,
            String pausedAt,
            @Nullable StepResult progress) {}

    /** Unwinds the command. */
    public static final class Suspension extends RuntimeException {
        private final transient Step step;

        private Suspension(Step step) {
            super(null, null, false, false);
            this.step = step;
        }

        public Step step() {
            return step;
        }
    }

    private final Context context;
    private final Journal before;
    private final SortedMap<String, StepResult> results;
    private final Set<String> visited = new TreeSet<>();
    private String path = "";
    private boolean isRepeating;
    private long sinceNanos;

    HelmSteps(Context context) {
        this.context = context;
        before = context.state(Journal.class).orElseGet(() -> new Journal(new TreeMap<>(), "", null));
        // A fetch may abandon this run, which must leave the journal as it was.
        results = new TreeMap<>(before.results());
        context.charge(200L * results.size());
        isRepeating = !before.pausedAt().isEmpty();
    }

    public <T extends StepResult> T once(String name, Class<T> type, Supplier<T> body) {
        StepResult result = within(name, () -> {
            checkState(visited.add(path), "two steps are called %s", path);
            StepResult known = results.get(path);
            return known == null ? perform(body) : known;
        });
        if (result instanceof StepResult.Failed failed) {
            throw new HelmFailure(failed.cause(), failed.message(), failed.detail());
        }
        return type.cast(result);
    }

    /** @param body gives what {@link Json#of} takes */
    public Json tree(String name, Supplier<?> body) {
        return once(name, StepResult.Tree.class, () -> new StepResult.Tree(Json.of(body.get())))
                .json();
    }

    public void act(String name, Runnable body) {
        tree(name, () -> {
            body.run();
            return JsonNull.NULL;
        });
    }

    /** A step for each item, until one fails. A result of JSON's null is left out. */
    public <T> List<Json> each(String name, List<T> items, Function<T, ?> body) {
        return tree(
                        name,
                        () -> IntStream.range(0, items.size())
                                .mapToObj(index -> tree(Integer.toString(index), () -> body.apply(items.get(index))))
                                .filter(result -> !result.isNull())
                                .toList())
                .asArray()
                .items();
    }

    /** Only sets the names of the steps apart: the body is run every time, so it may change variables. */
    public <T> T within(String name, Supplier<T> body) {
        String outer = path;
        path = outer + name + "/";
        context.charge(1500);
        try {
            return body.get();
        } finally {
            path = outer;
        }
    }

    public void group(String name, Runnable body) {
        within(name, () -> {
            body.run();
            return true;
        });
    }

    /** The time at which the command first came here. */
    public long now(String name) {
        return Long.parseLong(tree(name, () -> Long.toString(context.now())).asText());
    }

    /** Lets controllers act, and gives the rest of this step the whole of a process's step. It comes first in its step. */
    public void beginAfresh() {
        if (!before.pausedAt().startsWith(path)) {
            throw pause(Wait.until(0), null);
        }
    }

    /** What this step left when it last paused. */
    public <T extends StepResult> Optional<T> progress(Class<T> type) {
        return Optional.ofNullable(before.progress())
                .filter(progress -> before.pausedAt().equals(path))
                .map(type::cast);
    }

    /** To be thrown by a step that has none within it. It is then run again, and finds its {@link #progress}. */
    public Suspension pause(Wait until, @Nullable StepResult progress) {
        return new Suspension(Step.await(until, new Journal(results, path, progress)));
    }

    /** Whether an earlier run has been here, and has printed what there was to print. */
    boolean isRepeating() {
        return isRepeating;
    }

    private StepResult perform(Supplier<? extends StepResult> body) {
        if (!isRepeating && context.chargedNanos() - sinceNanos > STEP_NANOS) {
            throw pause(Wait.until(0), null);
        } else if (isRepeating
                && (before.pausedAt().equals(path) || !before.pausedAt().startsWith(path))) {
            isRepeating = false;
            sinceNanos = context.chargedNanos();
        }
        StepResult result;
        try {
            result = body.get();
        } catch (BadInputException | ApiException error) {
            result = HelmFailure.of(error).toResult();
        }
        results.subMap(path, path + Character.MAX_VALUE).clear();
        results.put(path, result);
        return result;
    }
}
