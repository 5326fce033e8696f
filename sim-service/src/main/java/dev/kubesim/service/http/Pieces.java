package dev.kubesim.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.util.Iterator;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.Resource;

/** A long text as bytes, made only as they are sent, so that the whole never exists. */
public final class Pieces implements Iterator<byte[]> {
    static final int BYTES = 64 << 10;

    private final Iterator<String> texts;

    /** @param texts each of whole characters */
    public Pieces(Iterable<String> texts) {
        this.texts = texts.iterator();
    }

    /** For a route of the contract. A short text is sent with its length. */
    public static Resource resource(Iterable<String> texts) {
        Pieces pieces = new Pieces(texts);
        byte[] first = pieces.next();
        if (!pieces.hasNext()) {
            return new ByteArrayResource(first);
        }
        Iterator<byte[]> all = Iterators.concat(Iterators.singletonIterator(first), pieces);
        return new InputStreamResource(
                new SequenceInputStream(Iterators.asEnumeration(Iterators.transform(all, ByteArrayInputStream::new))));
    }

    @Override
    public boolean hasNext() {
        return texts.hasNext();
    }

    @Override
    public byte[] next() {
        StringBuilder piece = new StringBuilder(texts.next());
        while (piece.length() < BYTES && texts.hasNext()) {
            piece.append(texts.next());
        }
        return piece.toString().getBytes(UTF_8);
    }
}
