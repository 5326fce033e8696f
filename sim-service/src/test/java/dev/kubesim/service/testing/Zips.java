package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes zips with the JDK, which takes any name as it is given. */
public final class Zips {
    private Zips() {}

    /** Each name is followed by its content: text, or {@link Bytes}. */
    public static Bytes of(Object... namesAndContents) {
        return withNamesIn(UTF_8, namesAndContents);
    }

    /** Only names in UTF-8 are marked as that. */
    public static Bytes withNamesIn(Charset charset, Object... namesAndContents) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, charset)) {
            for (int index = 0; index < namesAndContents.length; index += 2) {
                Object content = namesAndContents[index + 1];
                zip.putNextEntry(new ZipEntry(namesAndContents[index].toString()));
                zip.write((content instanceof Bytes raw ? raw : Bytes.utf8(content.toString())).toArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Bytes.copyOf(bytes.toByteArray());
    }
}
