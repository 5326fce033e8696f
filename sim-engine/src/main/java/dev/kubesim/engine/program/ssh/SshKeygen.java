package dev.kubesim.engine.program.ssh;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.RsaKey;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** OpenSSH 9.2's {@code ssh-keygen}, as far as it makes an RSA or Ed25519 key without a passphrase. */
public final class SshKeygen implements Program {
    public static final String SUMMARY = "Make an SSH key pair, without a passphrase";

    private static final String OPTIONS = "t= b= f= N= C= q";
    private static final int MISUSE = 255;
    private static final int MIN_BITS = 1024;

    private enum Question {
        FILE,
        OVERWRITE,
        PASSPHRASE,
        PASSPHRASE_AGAIN
    }

    @Stored("ssh-keygen")
    record Asking(Question question, String path) {}

    @Override
    public Step run(Context context) {
        Options options = Utility.options(context, OPTIONS);
        options.operands(0, 0);
        Optional<Asking> asking = context.state(Asking.class);
        return asking.isPresent() ? hear(asking.get(), options, context) : start(options, context);
    }

    @Override
    public List<String> optionNames() {
        return Options.describe(OPTIONS);
    }

    private static Step start(Options options, Context context) {
        String type = typeOf(options);
        if (List.of("dsa", "ecdsa", "ecdsa-sk", "ed25519-sk").contains(type)) {
            throw new NotSimulatedException("a key of the type " + type + " is not simulated; use rsa or ed25519");
        } else if (!type.equals("rsa") && !type.equals("ed25519")) {
            context.stderr().println("unknown key type " + type);
            return Step.exit(MISUSE);
        } else if (type.equals("rsa") && bitsOf(options) < MIN_BITS) {
            context.stderr().println("Invalid RSA key length: minimum is " + MIN_BITS + " bits");
            return Step.exit(MISUSE);
        }
        requireNone(options.value("N").orElse(""));
        say("Generating public/private " + type + " key pair.\n", options, context);
        if (options.has("f")) {
            return choose(options.value("f").orElseThrow(), options, context);
        }
        String usual = folderOf(context) + "/id_" + type;
        context.stdout().print("Enter file in which to save the key (" + usual + "): ");
        return await(Question.FILE, usual);
    }

    private static Step hear(Asking asking, Options options, Context context) {
        Optional<String> line = context.stdin().readLine();
        String answer = line.orElse("").replaceFirst("\r?\n$", "");
        String path = asking.path();
        if (line.isEmpty() && !context.stdin().isAtEnd()) {
            return await(asking.question(), path);
        }
        return switch (asking.question()) {
            case FILE -> line.isEmpty() ? Step.exit(1) : choose(answer.isEmpty() ? path : answer, options, context);
            case OVERWRITE ->
                answer.startsWith("y") || answer.startsWith("Y") ? protect(path, options, context) : Step.exit(1);
            case PASSPHRASE, PASSPHRASE_AGAIN -> {
                // The Enter was not echoed either.
                context.stderr()
                        .print(
                                context.tty().isPresent()
                                                && context.descriptors().isKeyboard(0)
                                        ? "\n"
                                        : "");
                requireNone(answer);
                if (asking.question() == Question.PASSPHRASE_AGAIN) {
                    yield save(path, options, context);
                }
                context.stderr().print("Enter same passphrase again: ");
                yield await(Question.PASSPHRASE_AGAIN, path);
            }
        };
    }

    private static Step choose(String path, Options options, Context context) {
        FileAccess files = context.files();
        String folder = folderOf(context);
        if (path.startsWith(folder + "/") && !files.exists(folder)) {
            files.makeDirectory(folder);
            files.changeMode(folder, 0700);
            say("Created directory '" + folder + "'.\n", options, context);
        }
        if (!files.exists(path)) {
            return protect(path, options, context);
        }
        context.stdout().print(path + " already exists.\nOverwrite (y/n)? ");
        return await(Question.OVERWRITE, path);
    }

    private static Step protect(String path, Options options, Context context) {
        if (options.has("N")) {
            return save(path, options, context);
        }
        context.stderr().print("Enter passphrase (empty for no passphrase): ");
        return await(Question.PASSPHRASE, path);
    }

    private static Step save(String path, Options options, Context context) {
        SshKey key = typeOf(options).equals("rsa")
                ? SshKey.of((RsaKey) PrivateKey.rsa(bitsOf(options), context.random()::nextLong, context))
                : SshKey.of((EdwardsKey) PrivateKey.ed25519(context.random()::nextLong, context));
        FileAccess files = context.files();
        String comment = options.value("C")
                .orElseGet(() -> Accounts.of(files).userName(context.user().uid()) + "@" + context.hostname());
        context.charge(200_000 + 50L * comment.length());
        try {
            files.write(path, Bytes.utf8(key.privateFile(comment, (int)
                    context.random().nextLong())));
            files.changeMode(path, 0600);
            files.write(path + ".pub", Bytes.utf8(key.publicFile(comment)));
        } catch (FileException e) {
            context.stderr()
                    .println("Saving key \"" + path + "\" failed: " + e.reason().text());
            return Step.exit(1);
        }
        say(
                "Your identification has been saved in " + path + "\nYour public key has been saved in " + path
                        + ".pub\nThe key fingerprint is:\n" + key.fingerprint() + " " + comment
                        + "\nThe key's randomart image is:\n" + key.randomArt(),
                options,
                context);
        return Step.exit(0);
    }

    private static Step await(Question question, String path) {
        boolean isSecret = question == Question.PASSPHRASE || question == Question.PASSPHRASE_AGAIN;
        return Step.await(Wait.typing(0, isSecret ? Reading.SECRET : Reading.LINES), new Asking(question, path));
    }

    private static void requireNone(String passphrase) {
        if (!passphrase.isEmpty()) {
            throw new NotSimulatedException("a passphrase is not simulated; leave it empty");
        }
    }

    private static void say(String text, Options options, Context context) {
        context.stdout().print(options.has("q") ? "" : text);
    }

    private static String folderOf(Context context) {
        return context.environment().getOrDefault("HOME", "") + "/.ssh";
    }

    private static String typeOf(Options options) {
        return options.value("t").orElse("rsa");
    }

    private static int bitsOf(Options options) {
        return options.count("b", 3072);
    }
}
