package dev.kubesim.engine.shell;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.accounts.AccountUtilities;
import dev.kubesim.engine.shell.utility.awk.Awk;
import dev.kubesim.engine.shell.utility.calculator.Bc;
import dev.kubesim.engine.shell.utility.files.FileUtilities;
import dev.kubesim.engine.shell.utility.filters.TextUtilities;
import dev.kubesim.engine.shell.utility.query.Jq;
import dev.kubesim.engine.shell.utility.query.Yq;
import dev.kubesim.engine.shell.utility.screen.ScreenUtilities;
import dev.kubesim.engine.shell.utility.sed.Sed;
import dev.kubesim.engine.shell.utility.system.BusyBox;
import dev.kubesim.engine.shell.utility.system.SystemUtilities;
import java.util.ArrayList;
import java.util.List;

/** The programs that every simulation shares. */
final class StandardPrograms {
    static final List<String> BUILTINS_AS_PROGRAMS =
            List.of("[", "echo", "false", "kill", "printf", "pwd", "test", "true");

    static final List<Utility> UTILITIES = ImmutableList.<Utility>builder()
            .addAll(AccountUtilities.ALL)
            .addAll(FileUtilities.ALL)
            .addAll(TextUtilities.ALL)
            .addAll(SystemUtilities.ALL)
            .addAll(ScreenUtilities.ALL)
            .add(new Bc())
            .add(new Awk(), new Jq(), new Sed(), new Yq())
            .build();

    static final ImmutableSortedMap<String, ProgramTable.Entry> TABLE = table();

    private StandardPrograms() {}

    private static ImmutableSortedMap<String, ProgramTable.Entry> table() {
        List<ProgramTable.Entry> entries = new ArrayList<>();
        for (Dialect dialect : Dialect.values()) {
            entries.add(new ProgramTable.Entry(
                    ShellProgram.nameOf(dialect),
                    "Run a script, or read commands from standard input",
                    new ShellProgram(dialect)));
        }

        entries.add(new ProgramTable.Entry(Executable.BUSYBOX, "", new BusyBox()));
        BUILTINS_AS_PROGRAMS.forEach(name -> entries.add(new ProgramTable.Entry(name, "", ShellProgram.builtin(name))));
        UTILITIES.forEach(utility -> entries.add(new ProgramTable.Entry(utility.name(), utility.summary(), utility)));
        return ImmutableSortedMap.copyOf(Maps.uniqueIndex(entries, ProgramTable.Entry::name));
    }
}
