package dev.kubesim.engine.node.kubelet;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.image.ImageReference;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.text.Durations;
import java.util.List;
import java.util.Optional;

/** Gets a container's image onto its node, as pkg/kubelet/images does with containerd. */
final class ImagePuller {
    /** Ours, and short: a round trip to the registry, its speed, and the time to create a container. */
    private static final long ROUND_TRIP_MILLIS = 400;

    private static final long BYTES_PER_MILLISECOND = 100_000;
    private static final long CREATE_MILLIS = 150;

    /** How long ErrImagePull shows before ImagePullBackOff does. */
    private static final long ERROR_SHOWN_MILLIS = 2000;

    private ImagePuller() {}

    static Optional<Registry.Key> cached(PodContainer container) {
        return ImageReference.parse(container.spec().image())
                .map(reference -> container.pass().node.images.get(reference.toString()));
    }

    static void begin(PodContainer container) {
        String image = container.spec().image();
        PodPass pass = container.pass();
        String policy = container.spec().json().string("imagePullPolicy");
        Optional<ImageReference> reference = ImageReference.parse(image);
        if (reference.isEmpty()) {
            refuse(
                    container,
                    "InspectFailed",
                    new Obstacle(
                            "InvalidImageName",
                            "Failed to apply default image tag \"" + image + "\": couldn't parse image name \"" + image
                                    + "\": invalid reference format"
                                    + (image.equals(Ascii.toLowerCase(image))
                                            ? ""
                                            : ": repository name must be lowercase")));
        } else if (pass.node.images.containsKey(reference.get().toString()) && !policy.equals("Always")) {
            container.note("Pulled", "Container image \"" + image + "\" already present on machine");
            container.worker().enter(ContainerWorker.Stage.CREATING, pass.now + CREATE_MILLIS);
        } else if (policy.equals("Never")) {
            refuse(
                    container,
                    "ErrImageNeverPull",
                    new Obstacle(
                            "ErrImageNeverPull",
                            "Container image \"" + image + "\" is not present with pull policy of Never"));
        } else {
            container.note("Pulling", "Pulling image \"" + image + "\"");
            pass.fleet.kernel.feed().message(MessageKind.PULL, "runtime/" + pass.node.name, "registry", () -> image);
            container.worker().pullStartedAtMillis = pass.now;
            container.worker().enter(ContainerWorker.Stage.PULLING, pass.now + pullMillis(container, reference.get()));
        }
    }

    /** Neither cause passes unless the spec changes or another Pod pulls the image, so retries are rare. */
    private static void refuse(PodContainer container, String eventReason, Obstacle obstacle) {
        container.warn(eventReason, obstacle.message());
        container.warn("Failed", "Error: " + obstacle.reason());
        container.worker().obstacle = obstacle;
        long retryMillis = container.pass().fleet.kernel.settings().millis(TimerSetting.KUBELET_SYNC);
        container.worker().enter(ContainerWorker.Stage.IDLE, container.pass().now + retryMillis);
    }

    private static long pullMillis(PodContainer container, ImageReference reference) {
        Registry registry = container.pass().fleet.registry;
        boolean downloads =
                cached(container).isEmpty() && problem(container, reference).isEmpty();
        long bytes =
                downloads ? registry.get(registry.latest(reference.toString())).sizeBytes() : 0;
        return ROUND_TRIP_MILLIS + bytes / BYTES_PER_MILLISECOND;
    }

    static void finish(PodContainer container) {
        PodPass pass = container.pass();
        ContainerWorker worker = container.worker();
        String image = container.spec().image();
        ImageReference reference = ImageReference.parse(image).orElseThrow();
        Optional<String> problem = problem(container, reference);
        if (problem.isPresent()) {
            fail(
                    container,
                    "failed to pull and unpack image \"" + reference + "\": failed to resolve reference \"" + reference
                            + "\": " + problem.get());
            return;
        }
        Registry.Key key = pass.fleet.registry.latest(reference.toString());
        if (pass.node.images.put(key.name(), key) == null) {
            pass.node.statusChanged = true;
        }
        String took = Durations.format(pass.now - worker.pullStartedAtMillis);
        container.note(
                "Pulled",
                "Successfully pulled image \"" + image + "\" in " + took + " (" + took
                        + " including waiting). Image size: "
                        + pass.fleet.registry.get(key).sizeBytes() + " bytes.");
        worker.pulls = BackOff.NONE;
        worker.enter(ContainerWorker.Stage.CREATING, pass.now + CREATE_MILLIS);
    }

    private static void fail(PodContainer container, String message) {
        PodPass pass = container.pass();
        ContainerWorker worker = container.worker();
        String image = container.spec().image();
        worker.obstacle = new Obstacle("ErrImagePull", message);
        worker.pulls = worker.pulls.next(pass.now, pass.now, pass.fleet.kernel.settings());
        worker.enter(ContainerWorker.Stage.PULL_FAILED, pass.now + ERROR_SHOWN_MILLIS);
        container.warn("Failed", "Failed to pull image \"" + image + "\": " + message);
        container.warn("Failed", "Error: ErrImagePull");
        pass.fleet.kernel.feed().message(MessageKind.ERROR, "registry", "runtime/" + pass.node.name, () -> message);
        container.decide(
                "Could not pull " + image + ", and will try again in " + Durations.format(worker.pulls.delayMillis()),
                JsonObject.of("image", image, "backOffSeconds", worker.pulls.delayMillis() / 1000));
    }

    static void backOff(PodContainer container) {
        ContainerWorker worker = container.worker();
        String message = "Back-off pulling image \"" + container.spec().image() + "\"";
        worker.obstacle = new Obstacle(
                "ImagePullBackOff",
                message + ": ErrImagePull: " + requireNonNull(worker.obstacle).message());
        worker.enter(ContainerWorker.Stage.IDLE, worker.pulls.updatedAtMillis() + worker.pulls.delayMillis());
        container.note("BackOff", message);
        container.warn("Failed", "Error: ImagePullBackOff");
    }

    private static Optional<String> problem(PodContainer container, ImageReference reference) {
        Fleet fleet = container.pass().fleet;
        if (fleet.kernel.outages().isStopped(SystemComponent.Server.REGISTRY)) {
            return Optional.of(
                    "failed to do request: dial tcp " + reference.host() + ":443: connect: connection refused");
        }
        Optional<Image> image = fleet.registry.find(fleet.registry.latest(reference.toString()));
        String denied = "pull access denied, repository does not exist or may require authorization: ";
        if (image.isEmpty()) {
            return Optional.of(
                    fleet.registry.hasRepository(reference)
                            ? reference + ": not found"
                            : denied + "server message: insufficient_scope: authorization failed");
        }
        String wanted = image.get().entry().pullSecret();
        if (wanted.isEmpty()) {
            return Optional.empty();
        }
        List<String> logins = PullSecrets.loginsFor(container.pass(), reference.host());
        if (logins.isEmpty()) {
            return Optional.of(denied + "authorization failed: no basic auth credentials");
        }
        return wanted.equals("*") || logins.contains(wanted)
                ? Optional.empty()
                : Optional.of("unexpected status from HEAD request: 401 Unauthorized");
    }
}
