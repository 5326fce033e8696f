package dev.kubesim.engine.node.runtime;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.image.ImageReference;
import dev.kubesim.engine.node.image.Registry;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Pulls images from the registry and keeps them on their nodes, with containerd's messages. */
final class ImageStore implements ImageService {
    /** Ours, and short: a round trip to the registry, and its speed. */
    private static final long ROUND_TRIP_MILLIS = 400;

    private static final long BYTES_PER_MILLISECOND = 100_000;
    private static final String DENIED = "pull access denied, repository does not exist or may require authorization: ";

    /** By node, and then by full name. */
    private record State(SortedMap<String, SortedMap<String, Registry.Key>> byNode) {}

    private final Outages outages;
    private final Registry registry;
    private final SortedMap<String, SortedMap<String, Registry.Key>> byNode;

    ImageStore(Kernel kernel, Registry registry) {
        this.outages = kernel.outages();
        this.registry = registry;
        this.byNode = kernel.state("runtime-images", State.class, () -> new State(new TreeMap<>()))
                .byNode();
    }

    @Override
    public Optional<Registry.Key> find(String node, ImageReference reference) {
        return Optional.ofNullable(on(node).get(reference.toString()));
    }

    @Override
    public List<Registry.Key> list(String node) {
        return List.copyOf(on(node).values());
    }

    @Override
    public Image inspect(Registry.Key key) {
        return registry.get(key);
    }

    @Override
    public long pullMillis(Pull pull) {
        boolean downloads =
                find(pull.node(), pull.reference()).isEmpty() && problem(pull).isEmpty();
        long bytes = downloads ? registry.get(latest(pull)).sizeBytes() : 0;
        return ROUND_TRIP_MILLIS + bytes / BYTES_PER_MILLISECOND;
    }

    @Override
    public PullOutcome pull(Pull pull) {
        Optional<String> problem = problem(pull);
        if (problem.isPresent()) {
            return new NotPulled(
                    "failed to pull and unpack image \"" + pull.reference() + "\": failed to resolve reference \""
                            + pull.reference() + "\": " + problem.get(),
                    isUnknown(pull));
        }
        Registry.Key key = latest(pull);
        Registry.Key earlier =
                byNode.computeIfAbsent(pull.node(), node -> new TreeMap<>()).put(key.name(), key);
        return new Pulled(registry.get(key), earlier == null);
    }

    @Override
    public void remove(String node, Registry.Key key) {
        if (byNode.containsKey(node)) {
            on(node).remove(key.name());
        }
    }

    private SortedMap<String, Registry.Key> on(String node) {
        return byNode.getOrDefault(node, ImmutableSortedMap.of());
    }

    private Registry.Key latest(Pull pull) {
        return registry.latest(pull.reference().toString());
    }

    private boolean isUnknown(Pull pull) {
        return !outages.isStopped(SystemComponent.Server.REGISTRY) && !registry.hasRepository(pull.reference());
    }

    private Optional<String> problem(Pull pull) {
        ImageReference reference = pull.reference();
        if (outages.isStopped(SystemComponent.Server.REGISTRY)) {
            return Optional.of(
                    "failed to do request: dial tcp " + reference.host() + ":443: connect: connection refused");
        }
        Optional<Image> image = registry.find(latest(pull));
        if (image.isEmpty()) {
            return Optional.of(
                    registry.hasRepository(reference)
                            ? reference + ": not found"
                            : DENIED + "server message: insufficient_scope: authorization failed");
        }
        String wanted = image.get().entry().pullSecret();
        if (wanted.isEmpty()) {
            return Optional.empty();
        }
        List<String> logins = pull.logins().get();
        if (logins.isEmpty()) {
            return Optional.of(DENIED + "authorization failed: no basic auth credentials");
        }
        return wanted.equals("*") || logins.contains(wanted)
                ? Optional.empty()
                : Optional.of("unexpected status from HEAD request: 401 Unauthorized");
    }
}
