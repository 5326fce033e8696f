package dev.kubesim.engine.node.image;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.shell.BaseImages;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Applets;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A package of a distribution, as far as its commands go. distributions.yaml describes the fields.
 *
 * @param files by path, a program, a link or a file of settings
 * @param bringsOthers whether it depends on packages that a base lacks
 */
public record SystemPackage(
        String name, String version, ImmutableSortedMap<String, Inode> files, boolean bringsOthers) {
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    static SystemPackage read(String name, Fields fields) {
        SortedMap<String, Inode> files = new TreeMap<>();
        if (fields.has("applets")) {
            files.putAll(fields.object("applets", SystemPackage::applets));
        }
        fields.map("commands", (all, folder) -> all.text(folder, "")).forEach((folder, words) -> {
            for (String word : WORDS.split(words)) {
                List<String> link = Splitter.on('>').splitToList(word);
                List<String> alias = Splitter.on('=').splitToList(link.get(0));
                files.put(
                        FilePaths.join(folder, alias.get(0)),
                        link.size() > 1 ? Inode.symlink(link.get(1)) : Inode.program(alias.get(alias.size() - 1)));
            }
        });
        if (name.equals("openssl")) {
            files.put(BaseImages.OPENSSL_CONFIG_PATH, Inode.file(Bytes.utf8(BaseImages.opensslConfig()), 0644));
        }
        return new SystemPackage(
                name, fields.text("version", ""), ImmutableSortedMap.copyOfSorted(files), fields.flag("bringsOthers"));
    }

    public List<String> commands() {
        return files.keySet().stream()
                .filter(path -> !path.startsWith("/etc/"))
                .map(FilePaths::name)
                .toList();
    }

    private static SortedMap<String, Inode> applets(Fields fields) {
        String commonFolder = fields.text("folder", "");
        Inode file = commonFolder.isEmpty() ? Inode.symlink("/bin/busybox") : Inode.program(Executable.BUSYBOX);
        List<String> absent = WORDS.splitToList(fields.text("without", ""));
        SortedMap<String, Inode> files = new TreeMap<>();
        Applets.FOLDERS.forEach((name, folder) -> {
            if (!absent.contains(name)) {
                files.put(FilePaths.join(commonFolder.isEmpty() ? folder : commonFolder, name), file);
            }
        });
        return files;
    }
}
