package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;

final class Yes extends Utility {
    private static final int BLOCK_CHARACTERS = 64 * 1024;

    Yes() {
        super("yes", "Print a line over and over", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (context.descriptors().isDiscarding(1)) {
            return Step.burn(context, null);
        }
        String line = (options.operands().isEmpty() ? "y" : String.join(" ", options.operands())) + "\n";
        Bytes block = Text.encode(line.repeat(Math.max(1, BLOCK_CHARACTERS / line.length())), context);
        do {
            context.stdout().write(block);
        } while (!context.shouldYield());
        return Step.await(Wait.until(context.now()));
    }
}
