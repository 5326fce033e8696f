package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.SortedMap;

/** The table of builtins. */
final class Builtins {
    private record Entry(String summary, Builtin builtin) {}

    private static final ImmutableSortedMap<String, Entry> TABLE = ImmutableSortedMap.<String, Entry>naturalOrder()
            .put(".", new Entry("The same as source", ControlBuiltins::source))
            .put(":", new Entry("Do nothing", (shell, call) -> 0))
            .put("[", new Entry("The same as test", new TestBuiltin()))
            .put("alias", new Entry("Define or list aliases", NameBuiltins::alias))
            .put("bg", new Entry("Continue a stopped job in the background", JobBuiltins::background))
            .put("break", new Entry("Leave a loop", ControlBuiltins::leaveLoop))
            .put("builtin", new Entry("Run a builtin, not a function of that name", NameBuiltins::command))
            .put("cd", new Entry("Change the directory", DirectoryBuiltins::cd))
            .put("command", new Entry("Run a command that is not a function, or find one (-v)", NameBuiltins::command))
            .put(
                    "complete",
                    new Entry("Accept a completion rule; kubectl and k complete without one", (shell, call) -> 0))
            .put("continue", new Entry("Go on with a loop's next round", ControlBuiltins::leaveLoop))
            .put("declare", new Entry("Set variables and their attributes", new DeclareBuiltin()))
            .put("dirs", new Entry("List the directory stack", DirectoryBuiltins::dirs))
            .put("disown", new Entry("Forget a background job", JobBuiltins::disown))
            .put("echo", new Entry("Print the arguments", PrintBuiltins::echo))
            .put("eval", new Entry("Run the arguments as a script", ControlBuiltins::eval))
            .put("exec", new Entry("Replace the shell, or keep redirections", ControlBuiltins::exec))
            .put("exit", new Entry("End the script", ControlBuiltins::exit))
            .put("export", new Entry("Pass variables on to programs", new DeclareBuiltin()))
            .put("false", new Entry("Fail", (shell, call) -> 1))
            .put("fg", new Entry("Bring a job to the foreground", JobBuiltins::foreground))
            .put("getopts", new Entry("Read a script's next option", new GetoptsBuiltin()))
            .put("hash", new Entry("Check that programs exist; nothing is remembered", NameBuiltins::hash))
            .put("history", new Entry("List the commands that were typed, or forget them (-c)", NameBuiltins::history))
            .put("jobs", new Entry("List the jobs", JobBuiltins::jobs))
            .put("kill", new Entry("Signal a process or a job", SignalBuiltins::kill))
            .put("let", new Entry("Evaluate arithmetic", ControlBuiltins::let))
            .put("local", new Entry("Declare a function's own variables", new DeclareBuiltin()))
            .put("logout", new Entry("End a terminal's own shell", ControlBuiltins::logout))
            .put("mapfile", new Entry("Read lines into an array", ReadBuiltin::mapfile))
            .put("popd", new Entry("Go back to the directory on the stack", DirectoryBuiltins::popd))
            .put("printf", new Entry("Print by a format", PrintBuiltins::printf))
            .put("pushd", new Entry("Change the directory, remembering this one", DirectoryBuiltins::pushd))
            .put("pwd", new Entry("Print the directory", DirectoryBuiltins::pwd))
            .put("read", new Entry("Read a line into variables", new ReadBuiltin()))
            .put("readarray", new Entry("The same as mapfile", ReadBuiltin::mapfile))
            .put("readonly", new Entry("Make variables constant", new DeclareBuiltin()))
            .put("return", new Entry("End a function or a sourced file", ControlBuiltins::returnFromCall))
            .put("set", new Entry("Switch options (-aCefnux, -o pipefail) or set the arguments", new SetBuiltin()))
            .put("shift", new Entry("Drop the first arguments", ControlBuiltins::shift))
            .put("shopt", new Entry("Switch dotglob, expand_aliases or nullglob", SetBuiltin::shopt))
            .put("source", new Entry("Run a file in this shell", ControlBuiltins::source))
            .put("test", new Entry("Test files, strings and numbers", new TestBuiltin()))
            .put("trap", new Entry("Run a script on a signal, EXIT or ERR", SignalBuiltins::trap))
            .put("true", new Entry("Succeed", (shell, call) -> 0))
            .put("type", new Entry("Say what a name stands for", NameBuiltins::type))
            .put("typeset", new Entry("The same as declare", new DeclareBuiltin()))
            .put("ulimit", new Entry("Show or set resource limits, which hold nothing back", new UlimitBuiltin()))
            .put("umask", new Entry("Show or set the mask for new files", DirectoryBuiltins::umask))
            .put("unalias", new Entry("Remove aliases", NameBuiltins::unalias))
            .put("unset", new Entry("Remove variables or functions", NameBuiltins::unset))
            .put("wait", new Entry("Wait for background jobs", JobBuiltins::await))
            .buildOrThrow();

    private Builtins() {}

    static Builtin get(String name) {
        Entry entry = TABLE.get(name.equals("[[") ? "[" : name);
        if (entry == null) {
            throw new NotSimulatedException("this builtin is not simulated");
        }
        return entry.builtin();
    }

    static SortedMap<String, String> summaries() {
        return Maps.transformValues(TABLE, Entry::summary);
    }
}
