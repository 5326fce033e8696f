package dev.kubesim.service.tenant;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.service.contract.Quota;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * What holds for a tenant whose own quota leaves a limit out.
 *
 * @param objects without it, in proportion to the heap
 * @param bytes without it, in proportion to the heap
 */
@ConfigurationProperties("kubesim.quota")
public record DefaultQuota(
        @Nullable Integer objects,
        @Nullable Long bytes,
        int streams,
        int requestsPerSecond,
        long storedBytes,
        long storedBytesPerSimulation) {
    /** With these shares, one full simulation and its checkpoint leave most of the heap to the others. */
    private static final long HEAP_PER_OBJECT = 16 << 10;

    private static final long HEAP_PER_BYTE = 8;
    private static final long HEAP_OF_THE_SERVICE = 384 << 20;

    public DefaultQuota {
        checkArgument(requestsPerSecond > 0, "kubesim.quota.requests-per-second must be at least 1");
    }

    public int objectsOf(Quota own) {
        long share = heapForSimulations() / HEAP_PER_OBJECT;
        return requireNonNullElse(own.getObjects(), requireNonNullElse(objects, Ints.saturatedCast(share)));
    }

    public long bytesOf(Quota own) {
        long share = heapForSimulations() / HEAP_PER_BYTE;
        return requireNonNullElse(own.getBytes(), requireNonNullElse(bytes, share));
    }

    public long storedBytesOf(Quota own) {
        return requireNonNullElse(own.getStoredBytes(), storedBytes);
    }

    public long storedBytesPerSimulationOf(Quota own) {
        return requireNonNullElse(own.getStoredBytesPerSimulation(), storedBytesPerSimulation);
    }

    /** Endpoints and Events may take a full simulation an eighth past its quota of bytes, and statuses a little further. */
    public static long withOverrun(long quotaBytes) {
        return LongMath.saturatedAdd(quotaBytes, quotaBytes / 4);
    }

    /** The export of a simulation whose every part is full of what does not compress, as far as the heap could take it. */
    public long importBytesOf(Quota own) {
        long most = Math.min(Runtime.getRuntime().maxMemory() / 2, Integer.MAX_VALUE);
        long quota = Math.min(bytesOf(own), most);
        long state = withOverrun(quota)
                + Stream.of(Share.values()).mapToLong(part -> part.of(quota)).sum();
        return Math.min(state / 3 * 4, most);
    }

    private static long heapForSimulations() {
        long heap = Runtime.getRuntime().maxMemory();
        return Math.max(heap / 4, heap - HEAP_OF_THE_SERVICE);
    }

    int streamsOf(Quota own) {
        return requireNonNullElse(own.getStreams(), streams);
    }

    int requestsPerSecondOf(Quota own) {
        return requireNonNullElse(own.getRequestsPerSecond(), requestsPerSecond);
    }
}
