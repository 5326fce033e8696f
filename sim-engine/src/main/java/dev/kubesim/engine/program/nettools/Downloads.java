package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** How far curl or wget has come through its URLs. */
@Stored("downloads")
final class Downloads {
    /** curl's default for --max-redirs. */
    static final int MAX_REDIRECTS = 50;

    int index;
    int redirects;
    int retries;
    int exitCode;
    Bytes body = Bytes.EMPTY;

    @Nullable
    Transfer transfer;

    void finishOne(int code) {
        exitCode = code;
        index++;
        redirects = 0;
        retries = 0;
        transfer = null;
    }

    /** The name under which a URL's content is saved. */
    static String fileName(Url url) {
        String path = url.path().substring(0, (url.path() + "?").indexOf('?'));
        return path.endsWith("/") ? "index.html" : path.substring(path.lastIndexOf('/') + 1);
    }

    /** "-" is standard output. */
    static void save(Context context, String destination, Bytes content) {
        if (destination.equals("-")) {
            context.stdout().write(content);
        } else {
            context.files().write(destination, content);
        }
    }
}
