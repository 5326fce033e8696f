package dev.kubesim.engine.node.runtime;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.node.image.Base;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.image.ImageEntry;
import dev.kubesim.engine.node.image.ProgramPackage;
import dev.kubesim.engine.node.image.RealCommands;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.shell.BaseImages;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.process.UserlandSpec;
import dev.kubesim.engine.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the catalogue's entries into files. */
final class ImageLayers {
    private static final String BASH = "bash";

    /** Versions of one entry have the same files, and so do all simulations. */
    private static final com.google.common.cache.Cache<ImageEntry, Map<Base, Layer>> SHARED =
            com.google.common.cache.CacheBuilder.newBuilder().weakKeys().build();

    private static final int MAX_RECENT = 64;

    private final Registry registry;
    private final Map<String, Layer> recent = new LinkedHashMap<>();

    ImageLayers(Registry registry) {
        this.registry = registry;
    }

    /** The name by which a userland knows its image. */
    static String nameOf(Registry.Key key) {
        return (key.addedEntries() + " " + key.name()).intern();
    }

    Layer of(String name) {
        if (recent.size() == MAX_RECENT) {
            recent.clear();
        }
        return recent.computeIfAbsent(name, this::find);
    }

    Optional<String> noticeOfLack(UserlandSpec spec, String command) {
        return spec.kind() == UserlandSpec.Kind.CONTAINER
                ? RealCommands.noticeIn(imageNamed(spec.image()), command)
                : RealCommands.noticeInTerminal(command);
    }

    private Image imageNamed(String name) {
        int space = name.indexOf(' ');
        return registry.get(new Registry.Key(name.substring(space + 1), Integer.parseInt(name.substring(0, space))));
    }

    private Layer find(String name) {
        Image image = imageNamed(name);
        return SHARED.asMap()
                .computeIfAbsent(
                        image.entry(),
                        entry -> new com.google.common.collect.MapMaker()
                                .weakKeys()
                                .makeMap())
                .computeIfAbsent(image.base(), base -> build(image));
    }

    private static Inode inode(String path, String content) {
        return path.endsWith("/")
                ? Inode.directory(0755)
                : Inode.file(Bytes.utf8(content), content.startsWith("#!") ? 0755 : 0644);
    }

    /** In an image with a shell, /bin and /sbin are links into /usr. */
    private static Layer build(Image image) {
        ImageEntry entry = image.entry();
        List<String> tools = Stream.concat(image.base().tools().stream(), entry.tools().stream())
                .toList();
        Layer withShell = tools.contains(BASH) ? BaseImages.DEBIAN : BaseImages.BUSYBOX;
        Layer.Builder layer = (image.base().hasShell() ? withShell : BaseImages.SCRATCH).extend();
        if (image.base().hasShell()) {
            image.absentTools().forEach(tool -> layer.without("/usr/bin/" + tool));
        }
        layer.programs(Iterables.filter(tools, tool -> !tool.equals(BASH)));
        image.base().files().forEach(layer::file);
        entry.packages().forEach(each -> install(each, image, layer));
        addAccounts(image, layer);

        entry.files()
                .forEach((path, content) -> layer.put(
                        image.base().hasShell() && path.matches("/s?bin/.*") ? "/usr" + path : path,
                        inode(path, content).ownedBy(entry.user(), entry.user())));
        entry.programs().keySet().stream()
                .filter(name -> entry.packages().stream()
                        .noneMatch(each ->
                                each.program().equals(name) && !each.commands().isEmpty()))
                .forEach(name -> layer.program("/usr/bin/" + name, image.runnerOf(name)));
        Stream.concat(entry.entrypoint().stream().limit(1), entry.cmd().stream().limit(1))
                .filter(command -> command.contains("/") && image.hasProgram(Image.programName(command)))
                .forEach(command -> layer.program(
                        FilePaths.absolute(entry.workingDir(), command), image.runnerOf(Image.programName(command))));
        if (image.hasProgram("docker-entrypoint.sh")) {
            layer.program("/docker-entrypoint.sh", image.runnerOf("docker-entrypoint.sh"));
        }
        return layer.build();
    }

    private static void install(ProgramPackage installed, Image image, Layer.Builder layer) {
        int user = image.entry().user();
        installed.files().forEach((path, content) -> layer.put(path, inode(path, content)));
        installed
                .ownFolders()
                .forEach(path -> layer.put(path, Inode.directory(0755).ownedBy(user, user)));
        installed.folders().forEach((path, text) -> {
            List<String> ownerAndMode = Splitter.on(' ').splitToList(text);
            int owner = Integer.parseInt(ownerAndMode.get(0));
            layer.put(
                    path,
                    Inode.directory(Integer.parseInt(ownerAndMode.get(1), 8)).ownedBy(owner, owner));
        });
        installed.links().forEach(layer::symlink);
        installed
                .commands()
                .forEach((path, name) -> layer.program(path, image.hasProgram(name) ? image.runnerOf(name) : name));
    }

    /** An account whose name the base has already is left as it is there. */
    private static void addAccounts(Image image, Layer.Builder layer) {
        StringBuilder users = new StringBuilder(image.base().files().getOrDefault("/etc/passwd", ""));
        StringBuilder groups = new StringBuilder(image.base().files().getOrDefault("/etc/group", ""));
        for (ProgramPackage installed : image.entry().packages()) {
            for (String account : installed.accounts()) {
                List<String> fields = Splitter.on(':').splitToList(account);
                if (users.indexOf("\n" + fields.get(0) + ":") < 0) {
                    layer.file("/etc/passwd", users.append(account).append('\n').toString());
                    layer.file(
                            "/etc/group",
                            groups.append(fields.get(0) + ":x:" + fields.get(3) + ":\n")
                                    .toString());
                }
            }
        }
    }
}
