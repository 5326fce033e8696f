package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Translates between the store's revisions and the resourceVersions that clients see.
 *
 * <p>They are the same until a host restores a snapshot. The restored store counts on from the snapshot, as
 * determinism demands, but clients have already seen those numbers mean something else. So from then on they are
 * shown higher ones, and the ones in between are gone. Objects hold revisions, which keeps all this out of the digest.
 */
final class ResourceVersions {
    /** What a resourceVersion that a restore has undone translates to. */
    static final long UNDONE = -1;

    /** Revisions after this one are shown higher by the offset. */
    private record Gap(long afterRevision, long offset) {}

    private record State(List<Gap> gaps) {}

    private final ObjectStore store;
    private final List<Gap> gaps;

    ResourceVersions(Kernel kernel, ObjectStore store) {
        this.store = store;
        gaps = kernel.stateOutsideDigest("resource-versions", State.class, () -> new State(new ArrayList<>()))
                .gaps();
    }

    /** No client has seen a higher resourceVersion. */
    long highest() {
        return shown(store.revision() + 1) - 1;
    }

    void skipTo(long version) {
        if (version > highest()) {
            gaps.removeIf(gap -> gap.afterRevision() == store.revision());
            gaps.add(new Gap(store.revision(), version - store.revision()));
        }
    }

    long shown(long revision) {
        for (Gap gap : Lists.reverse(gaps)) {
            if (revision > gap.afterRevision()) {
                return revision + gap.offset();
            }
        }
        return revision;
    }

    long revisionOf(long version) {
        for (Gap gap : Lists.reverse(gaps)) {
            if (version > gap.afterRevision() + gap.offset()) {
                return version - gap.offset();
            } else if (version > shown(gap.afterRevision())) {
                return UNDONE;
            }
        }
        return version;
    }

    JsonObject outbound(JsonObject object) {
        return translated(object, "metadata", this::shown);
    }

    JsonObject inbound(JsonObject object) {
        return translated(object, "metadata", this::revisionOf);
    }

    JsonObject inboundDeleteOptions(JsonObject options) {
        return translated(options, "preconditions", this::revisionOf);
    }

    private JsonObject translated(JsonObject object, String holder, LongUnaryOperator translate) {
        Long number =
                gaps.isEmpty() ? null : Longs.tryParse(object.object(holder).string("resourceVersion"));
        return number == null
                ? object
                : object.update(
                        holder, fields -> fields.with("resourceVersion", Long.toString(translate.applyAsLong(number))));
    }

    /** The revision that a query's parameter names, which may be {@link #UNDONE}; 0 if it names none. */
    long parse(String text) {
        Long version = text.isEmpty() ? Long.valueOf(0) : Longs.tryParse(text);
        if (version == null || version < 0) {
            throw ApiException.badRequest(
                    "invalid resource version: resourceVersion: Invalid value: " + GoStrings.quote(text)
                            + ": strconv.ParseUint: parsing " + GoStrings.quote(text) + ": invalid syntax");
        }
        return revisionOf(version);
    }

    static ApiException expired(String message) {
        return ApiException.of(410, "Expired", message, null);
    }
}
