package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames that hide variables or arguments while what is above them runs. */
sealed interface Scope extends Frame {
    /** A function, or a file that is sourced. {@code return} ends it. */
    @JsonTypeName("call")
    record Call(String name, boolean isFunction, @Nullable List<String> outerArguments, String outerScriptName)
            implements Scope {
        @Override
        public void step(Interpreter shell) {
            shell.finish(shell.state.status);
        }

        @Override
        public void leave(Interpreter shell) {
            if (isFunction) {
                shell.state.variables.leaveScope();
            }
            if (outerArguments != null) {
                shell.state.arguments = outerArguments;
            }
            shell.execution.scriptName = outerScriptName;
        }
    }

    /** Below the script of an {@code eval}, which ash and dash name in their messages. */
    @JsonTypeName("eval")
    record Eval() implements Scope {
        @Override
        public void step(Interpreter shell) {
            shell.pop();
        }
    }

    /** The assignments before a command's name. */
    @JsonTypeName("prefix")
    record Prefix() implements Scope {
        @Override
        public void step(Interpreter shell) {
            shell.pop();
        }

        @Override
        public void leave(Interpreter shell) {
            shell.state.variables.leaveScope();
        }

        @Override
        public boolean isSpent() {
            return true;
        }
    }
}
