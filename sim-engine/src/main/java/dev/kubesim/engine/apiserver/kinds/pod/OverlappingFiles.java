package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Warns of two items of one volume that would be written to the same file, or one inside the other. */
final class OverlappingFiles {
    /** The source is "" unless the volume has several. */
    private record File(String path, String source) {
        boolean overlaps(File other) {
            return (path + "/").startsWith(other.path + "/") || (other.path + "/").startsWith(path + "/");
        }

        @Override
        public String toString() {
            return GoStrings.quote(path) + (source.isEmpty() ? "" : " (" + source + ")");
        }
    }

    /** Every pair is compared, and nobody reads more warnings than this gives. */
    private static final int MAX_FILES = 1000;

    private OverlappingFiles() {}

    static void warn(JsonObject volume, Consumer<String> warnings) {
        String subject = "volume " + GoStrings.quote(volume.string("name"));
        List<File> files = new ArrayList<>(filesOf(volume, ""));
        for (JsonObject source : volume.object("projected").objects("sources")) {
            if (source.isEmpty()) {
                warnings.accept(subject + " (Projected) has no sources provided");
            }
            files.addAll(filesOf(source, describe(source)));
        }
        for (int index = 0; index < Math.min(files.size(), MAX_FILES); index++) {
            File file = files.get(index);
            files.subList(0, index).stream()
                    .filter(file::overlaps)
                    .findFirst()
                    .ifPresent(earlier -> warnings.accept(
                            subject + " (" + describe(volume) + "): overlapping paths: " + file + " with " + earlier));
        }
    }

    private static List<File> filesOf(JsonObject holder, String source) {
        Stream<JsonObject> items = Stream.of("configMap", "secret", "downwardAPI")
                .flatMap(type -> holder.object(type).objects("items").stream());
        return Stream.concat(items, Stream.of(holder.object("serviceAccountToken")))
                .filter(item -> item.has("path"))
                .map(item -> new File(CharMatcher.is('/').trimTrailingFrom(item.string("path")), source))
                .toList();
    }

    private static String describe(JsonObject holder) {
        if (holder.has("configMap")) {
            return "ConfigMap " + GoStrings.quote(holder.object("configMap").string("name"));
        } else if (holder.has("secret")) {
            return "Secret "
                    + GoStrings.quote(holder.object("secret")
                            .string("secretName", holder.object("secret").string("name")));
        } else if (holder.has("downwardAPI")) {
            return "DownwardAPI";
        }
        return holder.has("projected") ? "Projected" : "ServiceAccountToken";
    }
}
