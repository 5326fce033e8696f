package dev.kubesim.engine.program.packages;

import dev.kubesim.engine.node.image.Distribution;
import dev.kubesim.engine.node.image.SystemPackage;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** The packages of one container. One is installed if its files are there, so there is no database to keep in step. */
record Installation(ProgramContext context, Stations stations) {
    Distribution distribution() {
        return context.image().base().distribution();
    }

    FileAccess files() {
        return context.process().files();
    }

    boolean has(SystemPackage wanted) {
        return context.image().base().packages().contains(wanted)
                || wanted.files().entrySet().stream()
                        .allMatch(file -> files().findLink(file.getKey())
                                .filter(inode ->
                                        inode.content().equals(file.getValue().content()))
                                .isPresent());
    }

    /** Its files go over BusyBox's links. */
    void add(SystemPackage wanted) {
        wanted.files().forEach((path, inode) -> {
            files().makeDirectories(FilePaths.parent(path));
            if (files().findLink(path).isPresent()) {
                files().delete(path);
            }
            files().create(path, inode);
        });
    }

    /** Why a file in that folder cannot be written, if it cannot. Otherwise it now exists. */
    Optional<FileException.Reason> touch(String folder, String name) {
        try {
            files().makeDirectories(folder);
            files().write(folder + "/" + name, Bytes.EMPTY);
            return Optional.empty();
        } catch (FileException e) {
            return Optional.of(e.reason());
        }
    }

    boolean hasFile(String path) {
        return files().find(path).filter(Inode::isRegular).isPresent();
    }

    /** In the C library's words, as when DNS is down or a NetworkPolicy is in the way. */
    Optional<String> whyUnreachable(String mirror, int port) {
        return stations.whyUnreachable(context.sandbox(), mirror + ":" + port);
    }

    void giveNotice(String manager, List<String> unknown) {
        List<String> known = distribution().packages().values().stream()
                .filter(each -> !context.image().base().packages().contains(each))
                .map(SystemPackage::name)
                .toList();
        unknown.forEach(name -> context.notice(manager + ": the package " + name
                + " is not simulated, so nothing was installed; these are: " + String.join(" ", known)));
    }
}
