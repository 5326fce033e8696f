package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.EventFeed;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.ImageReference;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.node.runtime.ImageService;
import dev.kubesim.engine.text.Durations;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gets a container's image onto its node, and frees the node of those not in use (pkg/kubelet/images). */
final class ImagePuller {
    /** Ours, and short. */
    private static final long CREATE_MILLIS = 100;

    /** How long ErrImagePull shows before ImagePullBackOff does. */
    private static final long ERROR_SHOWN_MILLIS = 2000;

    private final Settings settings;
    private final EventFeed feed;
    private final Notices notices;
    private final ImageService images;
    private final PullSecrets secrets;
    private final NodeReporter reporter;

    ImagePuller(Kernel kernel, ImageService images, PullSecrets secrets, NodeReporter reporter) {
        this.settings = kernel.settings();
        this.feed = kernel.feed();
        this.notices = kernel.notices();
        this.images = images;
        this.secrets = secrets;
        this.reporter = reporter;
    }

    Optional<Registry.Key> cached(PodContainer container) {
        return ImageReference.parse(container.spec().image())
                .flatMap(reference -> images.find(container.pass().kubelet.name(), reference));
    }

    /** The kubelet warns of these on every pass, whether or not it needs them. We warn once, at admission. */
    void warnOfMissingSecrets(PodPass pass) {
        List<String> missing = secrets.missingFor(pass.pod);
        if (!missing.isEmpty()) {
            pass.warn(
                    "FailedToRetrieveImagePullSecret",
                    "Unable to retrieve some image pull secrets (" + String.join(", ", missing)
                            + "); attempting to pull the image may not succeed.");
        }
    }

    ContainerStage begin(PodContainer container, ContainerStage.Idle stage) {
        String image = container.spec().image();
        PodPass pass = container.pass();
        String policy = container.spec().json().string("imagePullPolicy");
        ImageReference reference = ImageReference.parse(image).orElse(null);
        if (reference == null) {
            String message = "Failed to apply default image tag \"" + image + "\": couldn't parse image name \"" + image
                    + "\": invalid reference format"
                    + capitalsIn(image);
            return refuse(container, stage, "InspectFailed", new Obstacle("InvalidImageName", message));
        } else if (images.find(pass.kubelet.name(), reference).isPresent() && !policy.equals("Always")) {
            container.note("Pulled", "Container image \"" + image + "\" already present on machine");
            return stage.create(pass.now + CREATE_MILLIS);
        } else if (policy.equals("Never")) {
            String message = "Container image \"" + image + "\" is not present with pull policy of Never";
            return refuse(container, stage, "ErrImageNeverPull", new Obstacle("ErrImageNeverPull", message));
        }
        container.note("Pulling", "Pulling image \"" + image + "\"");
        feed.message(MessageKind.PULL, "runtime/" + pass.kubelet.name(), "registry", () -> image);
        return stage.pull(pass.now, pass.now + images.pullMillis(pullOf(pass, reference)));
    }

    /** The parser names the repository, without its registry and its tag, if that has capitals. */
    private static String capitalsIn(String image) {
        int slash = image.indexOf('/');
        boolean hasRegistry = slash > 0 && CharMatcher.anyOf(".:").matchesAnyOf(image.substring(0, slash));
        String path = image.substring(hasRegistry ? slash + 1 : 0).replaceFirst(":.*", "");
        String repository = slash > 0 ? path : "library/" + path;
        return repository.equals(Ascii.toLowerCase(repository))
                ? ""
                : ": repository name (" + repository + ") must be lowercase";
    }

    /** Neither cause passes unless the spec changes or another Pod pulls the image, so retries are rare. */
    private ContainerStage refuse(
            PodContainer container, ContainerStage.Idle stage, String eventReason, Obstacle obstacle) {
        container.warn(eventReason, obstacle.message());
        container.warn("Failed", "Error: " + obstacle.reason());
        return stage.blocked(obstacle, container.pass().now + settings.millis(TimerSetting.KUBELET_SYNC));
    }

    private ImageService.Pull pullOf(PodPass pass, ImageReference reference) {
        return new ImageService.Pull(
                pass.kubelet.name(), reference, () -> secrets.loginsFor(pass.pod, reference.host()));
    }

    ContainerStage finish(PodContainer container, ContainerStage.Pulling stage) {
        PodPass pass = container.pass();
        String image = container.spec().image();
        ImageReference reference = ImageReference.parse(image).orElseThrow();
        ImageService.PullOutcome outcome = images.pull(pullOf(pass, reference));
        if (!(outcome instanceof ImageService.Pulled pulled)) {
            ImageService.NotPulled refusal = (ImageService.NotPulled) outcome;
            if (refusal.isUnknown()) {
                notices.on(
                        pass.pod,
                        "the repository " + reference.repository()
                                + " is not in the lab's catalogue of images: it is not simulated, and its pull fails even if it really exists. "
                                + "If its name is right, an instructor can add it with POST /api/v1/simulations/NAME/images or a scenario's \"images\", or set runUnknownImages");
            }
            return fail(container, stage, refusal.message());
        }
        if (pulled.isNew()) {
            reporter.noteChange(pass.kubelet);
        }
        String took = Durations.format(pass.now - stage.startedAtMillis());
        container.note(
                "Pulled",
                "Successfully pulled image \"" + image + "\" in " + took + " (" + took
                        + " including waiting). Image size: " + pulled.image().sizeBytes() + " bytes.");
        container.worker().notePull();
        return stage.pulled(pass.now + CREATE_MILLIS);
    }

    private ContainerStage fail(PodContainer container, ContainerStage.Pulling stage, String message) {
        PodPass pass = container.pass();
        String image = container.spec().image();
        container.worker().notePullFailure(pass.now, settings);
        long delay = container.worker().pulls().delayMillis();
        container.warn("Failed", "Failed to pull image \"" + image + "\": " + message);
        container.warn("Failed", "Error: ErrImagePull");
        feed.message(MessageKind.ERROR, "registry", "runtime/" + pass.kubelet.name(), () -> message);
        container.decide(
                "Could not pull " + image + ", and will try again in " + Durations.format(delay),
                JsonObject.of("image", image, "backOffSeconds", delay / 1000));
        return stage.failed(new Obstacle("ErrImagePull", message), pass.now + ERROR_SHOWN_MILLIS);
    }

    static ContainerStage backOff(PodContainer container, ContainerStage.PullFailed stage) {
        String message = "Back-off pulling image \"" + container.spec().image() + "\"";
        container.note("BackOff", message);
        container.warn("Failed", "Error: ImagePullBackOff");
        BackOff pulls = container.worker().pulls();
        return stage.blocked(
                new Obstacle(
                        "ImagePullBackOff",
                        message + ": ErrImagePull: " + stage.obstacle().message()),
                pulls.updatedAtMillis() + pulls.delayMillis());
    }

    /** Removes each image of the node that none of these Pods names. */
    void removeUnused(Kubelet kubelet, Stream<PodPass> pods) {
        Set<String> used = new TreeSet<>();
        pods.flatMap(pass -> pass.containers().stream())
                .forEach(container -> cached(container).ifPresent(key -> used.add(key.name())));
        for (Registry.Key key : images.list(kubelet.name())) {
            if (!used.contains(key.name())) {
                images.remove(kubelet.name(), key);
                reporter.noteChange(kubelet);
            }
        }
    }
}
