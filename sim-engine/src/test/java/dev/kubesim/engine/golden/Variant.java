package dev.kubesim.engine.golden;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs a class of the tests on another engine: a released jar, or this one with other resources. */
final class Variant {
    private Variant() {}

    /**
     * @param ahead a jar or a folder that goes ahead of the class path
     * @param argument of the JDK's types, since no other class is shared
     */
    @SuppressWarnings("unchecked") // It is the same class, from another loader.
    static <T> void run(Path ahead, Class<? extends Consumer<T>> task, T argument)
            throws IOException, ReflectiveOperationException {
        List<URL> path = new ArrayList<>(List.of(ahead.toUri().toURL()));
        for (String entry : Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
            path.add(Path.of(entry).toUri().toURL());
        }
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            thread.setContextClassLoader(loader);
            ((Consumer<T>) loader.loadClass(task.getName()).getConstructor().newInstance()).accept(argument);
        } finally {
            thread.setContextClassLoader(usual);
        }
    }
}
