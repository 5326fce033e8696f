package dev.kubesim.engine.text;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers bytes in small arrays. A collector cannot move a very large one, so a few of those leave no room for the next
 * in a heap that is half empty.
 */
public final class PagedOutput extends OutputStream {
    private static final int PAGE_BYTES = 32 << 10;

    /** More was written than the output was to take. */
    public static final class Full extends RuntimeException {
        Full() {
            super(null, null, false, false);
        }
    }

    private final List<Bytes> pages = new ArrayList<>();
    private final ByteArrayOutputStream page = new ByteArrayOutputStream();
    private long roomBytes;

    public PagedOutput() {
        this(Integer.MAX_VALUE);
    }

    public PagedOutput(int maxBytes) {
        roomBytes = maxBytes;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        roomBytes -= length;
        if (roomBytes < 0) {
            throw new Full();
        }
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, PAGE_BYTES - page.size());
            page.write(bytes, offset + done, count);
            done += count;
            if (page.size() == PAGE_BYTES) {
                endPage();
            }
        }
    }

    public Bytes toBytes() {
        endPage();
        return Bytes.join(pages);
    }

    private void endPage() {
        pages.add(Bytes.copyOf(page.toByteArray()));
        page.reset();
    }
}
