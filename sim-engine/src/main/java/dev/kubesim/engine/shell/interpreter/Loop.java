package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.shell.syntax.Command;
import java.util.List;

/** The frames that {@code break} and {@code continue} look for. */
sealed interface Loop extends Frame {
    /** Gets ready for the next round, as if the body had ended. */
    default void resume() {}

    @JsonTypeName("while")
    final class WhileLoop implements Loop {
        Command.While command = new Command.While(Command.NOTHING, false, Command.NOTHING);
        private boolean isInCondition;
        private boolean hasRun;
        private int bodyStatus;

        @Override
        public void step(Interpreter shell) {
            if (!isInCondition) {
                bodyStatus = hasRun ? shell.state.status : 0;
                isInCondition = true;
                shell.start(command.condition());
            } else if ((shell.state.status == 0) == command.untilSuccess()) {
                shell.pop();
                shell.state.status = bodyStatus;
            } else {
                isInCondition = false;
                hasRun = true;
                if (shell.context.isHardAtWork() && IdleLoops.isIdle(command)) {
                    shell.context.noteIdling();
                }
                shell.start(command.body());
            }
        }

        @Override
        public void resume() {
            isInCondition = false;
        }

        @Override
        public boolean isTesting() {
            return isInCondition;
        }
    }

    @JsonTypeName("for")
    final class ForLoop implements Loop {
        String variable = "";
        List<String> values = List.of();
        Command body = Command.NOTHING;
        private int next;

        @Override
        public void step(Interpreter shell) {
            if (next == values.size()) {
                shell.pop();
                shell.state.status = values.isEmpty() ? 0 : shell.state.status;
            } else {
                shell.assigner().assign(variable, values.get(next++));
                shell.start(body);
            }
        }
    }

    @JsonTypeName("countingFor")
    record CountingLoop(Command.CountingFor command, boolean hasRun) implements Loop {
        @Override
        public void step(Interpreter shell) {
            Expander expander = shell.expander();
            expander.calculate(hasRun ? command.advance() : command.start());
            String condition = expander.text(command.condition());
            boolean goesOn = condition.isBlank() || Arithmetic.evaluate(condition, shell) != 0;
            shell.pop();
            if (goesOn) {
                if (shell.context.isHardAtWork() && IdleLoops.isIdle(command)) {
                    shell.context.noteIdling();
                }
                shell.push(new CountingLoop(command, true));
                shell.start(command.body());
            } else if (!hasRun) {
                shell.state.status = 0;
            }
        }
    }
}
