package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prefers nodes that have the Pod's images. An image counts less the fewer nodes have it, lest one node get all. */
final class ImageLocality implements ScorePlugin {
    private static final long LEAST_BYTES = 23L << 20;
    private static final long MOST_BYTES_PER_CONTAINER = 1000L << 20;

    private record Image(String name, double spread) {}

    @Override
    public String name() {
        return "ImageLocality";
    }

    @Override
    public int weight() {
        return 1;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        List<Image> present = new ArrayList<>();
        long mostBytes = 0;
        for (Container container :
                Iterables.concat(pod.pod().initContainers(), pod.pod().containers())) {
            String image = container.image();
            String tagged = image.lastIndexOf(':') <= image.lastIndexOf('/') ? image + ":latest" : image;
            if (cluster.nodesWithImage(tagged) > 0) {
                present.add(new Image(
                        tagged,
                        (double) cluster.nodesWithImage(tagged)
                                / cluster.nodes().size()));
            }
            mostBytes += MOST_BYTES_PER_CONTAINER;
        }
        long ceiling = Math.max(mostBytes, MOST_BYTES_PER_CONTAINER);
        return Optional.of(new NodeScorer(
                node -> Normalization.MAX_SCORE
                        * (Longs.constrainToRange(bytes(present, node), LEAST_BYTES, ceiling) - LEAST_BYTES)
                        / (ceiling - LEAST_BYTES),
                node -> "its images count for " + (bytes(present, node) >> 20) + " MiB"));
    }

    private static long bytes(List<Image> images, NodeInfo node) {
        long sum = 0;
        for (Image image : images) {
            sum += (long) ((double) node.imageBytes().getOrDefault(image.name(), 0L) * image.spread());
        }
        return sum;
    }

    @Override
    public Normalization normalization() {
        return Normalization.NONE;
    }
}
