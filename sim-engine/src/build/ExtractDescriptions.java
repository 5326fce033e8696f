import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A step of the build: {@code ExtractDescriptions CLIENT_JAR OUTPUT} copies the descriptions that {@code kubectl
 * explain} shows out of the annotations of the official Java client. They are Kubernetes' prose, so they are not kept
 * in this repository. A key is a lower-case class name, a dot and, for a field, its name: "v1probe.periodseconds".
 */
public final class ExtractDescriptions {
    private static final String MODELS = "io/kubernetes/client/openapi/models/";

    private final Properties texts = new Properties();

    public static void main(String[] arguments) throws IOException {
        ExtractDescriptions extraction = new ExtractDescriptions();
        try (ZipFile jar = new ZipFile(arguments[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.startsWith(MODELS) && name.endsWith(".class") && !name.matches(".*(\\$|alpha|beta).*")) {
                    extraction.read(new ClassReader(jar.getInputStream(entry)));
                }
            }
        }
        extraction.write(Path.of(arguments[1]));
    }

    private void read(ClassReader reader) {
        ClassNode model = new ClassNode();
        reader.accept(model, ClassReader.SKIP_CODE);
        String prefix = model.name.substring(MODELS.length()) + ".";
        keep(prefix, model.visibleAnnotations, "description");
        for (MethodNode method : model.methods) {
            if (method.name.startsWith("get")) {
                keep(prefix + method.name.substring(3).replaceAll("[$_]", ""), method.visibleAnnotations, "value");
            }
        }
    }

    private void keep(String key, List<AnnotationNode> annotations, String element) {
        for (AnnotationNode annotation : annotations == null ? List.<AnnotationNode>of() : annotations) {
            boolean describes = annotation.desc.startsWith("Lio/swagger/annotations/") && annotation.values != null;
            int index = describes ? annotation.values.indexOf(element) : -1;
            if (index >= 0 && annotation.values.get(index + 1) instanceof String text && !text.isEmpty()) {
                texts.setProperty(key.toLowerCase(Locale.ROOT), text);
            }
        }
    }

    /** Sorted and without the date, so that every build gives the same file. */
    private void write(Path output) throws IOException {
        if (texts.isEmpty()) {
            throw new IOException("the client's models have no descriptions");
        }
        StringWriter stored = new StringWriter();
        texts.store(stored, null);
        Files.createDirectories(output.getParent());
        Files.write(output, stored.toString().lines().filter(line -> !line.startsWith("#")).sorted().toList());
    }
}
