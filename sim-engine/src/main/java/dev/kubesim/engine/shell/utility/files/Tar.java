package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.shell.utility.files.TarFormat.Member;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

final class Tar extends Utility {
    Tar() {
        super(
                "tar",
                "Create, list or extract an archive",
                "c|create t|list x|extract f|file= C|directory= v|verbose z|gzip");
    }

    /** In the old style, {@code tar czf FILE}, the first word needs no dash, and {@code f} may stand anywhere in it. */
    @Override
    protected List<String> normalize(List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        if (!words.isEmpty() && !words.get(0).startsWith("-")) {
            words.set(0, "-" + words.get(0).replace("f", "") + (words.get(0).contains("f") ? "f" : ""));
        }
        return words;
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (Stream.of("c", "t", "x").filter(options::has).count() != 1) {
            throw new BadInputException("You must specify one of the '-ctx' options");
        }
        if (options.has("t") && options.has("v")) {
            context.notice("tar: the long listing of -tv is not simulated, so it has only the names");
        }
        String archive = options.value("f").orElse("-");
        String base = options.value("C").orElse(".");
        if (!context.files().isDirectory(base)) {
            throw new BadInputException(base + ": Cannot open: No such file or directory");
        }
        return options.has("c") ? create(context, options, archive, base) : unpack(context, options, archive, base);
    }

    private Step create(Context context, Options options, String archive, String base) {
        if (options.operands().isEmpty()) {
            throw new BadInputException("Cowardly refusing to create an empty archive");
        }
        if (options.operands().stream().anyMatch(operand -> operand.startsWith("/"))) {
            complain(context, "Removing leading `/' from member names");
        }
        List<Member> members = new ArrayList<>();
        Step.Exit exit = forEach(context, options.operands(), "", operand -> {
            String root = operand.startsWith("/") ? operand : FilePaths.join(base, operand);
            for (String path : Walk.from(root, context)) {
                Inode inode = context.files().statLink(path);
                String name = CharMatcher.is('/').trimFrom(operand + path.substring(root.length()));
                if (inode.type() == Inode.Type.FILE) {
                    members.add(new Member(
                            name,
                            Inode.file(readBytes(context, path), inode.mode())
                                    .ownedBy(inode.uid(), inode.gid())
                                    .modifiedAt(inode.modifiedMillis())));
                } else if (inode.isDirectory() || inode.isSymlink()) {
                    members.add(new Member(inode.isDirectory() ? name + "/" : name, inode));
                } else {
                    context.notice("tar: archiving a program or a device is not simulated, so it is left out");
                }
            }
        });
        Bytes content = TarFormat.write(members, options.has("z"), context);
        Output names = archive.equals("-") ? context.stderr() : context.stdout();
        if (options.has("v")) {
            members.forEach(member -> names.println(member.name()));
        }
        if (archive.equals("-")) {
            context.stdout().write(content);
        } else {
            context.files().write(archive, content);
        }
        if (exit.code() != 0) {
            complain(context, "Exiting with failure status due to previous errors");
        }
        return exit;
    }

    private Step unpack(Context context, Options options, String archive, String base) {
        Set<String> missing = new LinkedHashSet<>(options.operands());
        List<String> problems = new ArrayList<>();
        for (Member member : TarFormat.read(readArchive(context, archive), problems::add, context)) {
            context.spendOnBytes(member.inode().wholeContent().size());
            context.spend(1 + options.operands().size());
            context.charge(options.operands().stream()
                    .mapToLong(operand ->
                            300 + 30L * (operand.length() + member.name().length()))
                    .sum());
            List<String> wanted = options.operands().stream()
                    .filter(operand -> FilePaths.isWithin(
                            FilePaths.absolute("/", member.name()), FilePaths.absolute("/", operand)))
                    .toList();
            if (wanted.isEmpty() && !options.operands().isEmpty()) {
                continue;
            }
            wanted.forEach(missing::remove);
            if (options.has("t") || options.has("v")) {
                context.stdout().println(member.name());
            }
            if (options.has("x")) {
                extract(member, base, context.files());
            }
        }
        missing.forEach(name -> problems.add(name + ": Not found in archive"));
        problems.forEach(problem -> complain(context, problem));
        return Step.exit(problems.isEmpty() ? 0 : trouble(context));
    }

    private static Bytes readArchive(Context context, String archive) {
        try {
            return readBytes(context, archive);
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "can't open '" + archive + "': " : archive + ": Cannot open: ")
                            + e.reason().text(),
                    e);
        }
    }

    private static void extract(Member member, String base, FileAccess files) {
        List<String> components = FilePaths.components(member.name());
        if (components.contains("..")) {
            throw new BadInputException(member.name() + ": Member name contains '..'");
        }
        String path = FilePaths.join(base, String.join("/", components));
        if (member.inode().isDirectory()) {
            files.makeDirectories(path);
            return;
        }
        files.makeDirectories(FilePaths.parent(path));
        if (files.findLink(path).isPresent()) {
            files.delete(path);
        }
        files.create(path, member.inode());
    }
}
