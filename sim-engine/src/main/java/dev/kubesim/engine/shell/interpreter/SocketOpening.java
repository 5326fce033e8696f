package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/**
 * bash's {@code /dev/tcp/HOST/PORT}. A child makes the connection, says on a pipe of its own how that went, and then passes bytes
 * both ways until the shell's descriptor is closed.
 *
 * @param socket the descriptor that leads to the child
 * @param report the descriptor on which it says nothing, or else "CALL: REASON"
 */
record SocketOpening(int socket, int report) {
    private static final String FOLDER = "/dev/tcp/";
    private static final String OF_CONNECT = "connect: ";
    private static final int REPORT_IN_CHILD = 3;

    static boolean isNamedBy(String path) {
        return path.startsWith(FOLDER) && path.indexOf('/', FOLDER.length()) >= 0;
    }

    static SocketOpening begin(String path, Context context) {
        Descriptors table = context.descriptors();
        Descriptors.Ends incoming = table.openPipe();
        Descriptors.Ends outgoing = table.openPipe();
        Descriptors.Ends report = table.openPipe();
        List<String> place = Splitter.on('/').limit(2).splitToList(path.substring(FOLDER.length()));
        context.children()
                .disown(context.children()
                        .spawn(Launch.of("bash", place.get(0), place.get(1))
                                .running(Descriptors.SOCKET_RELAY)
                                .withDescriptor(0, outgoing.reader())
                                .withDescriptor(1, incoming.writer())
                                .withDescriptor(REPORT_IN_CHILD, report.writer())));
        List.of(outgoing.reader(), incoming.writer(), report.writer()).forEach(table::close);
        return new SocketOpening(table.join(incoming.reader(), outgoing.writer()), report.reader());
    }

    /** The child's report, once it has come. */
    String await(Interpreter shell) {
        Input input = shell.context.descriptors().input(report);
        if (!input.isComplete()) {
            throw shell.suspend(Wait.input(report, Wait.Need.ALL));
        }
        return input.read().text();
    }

    /** bash complains twice: of the call that failed, and then of the path. */
    static BadInputException failure(String path, String report, Interpreter shell) {
        boolean isOfConnect = report.startsWith(OF_CONNECT);
        if (isOfConnect) {
            shell.say(shell.state.name + ": " + report);
        } else {
            shell.complain(report);
        }
        return new BadInputException(
                path + ": " + (isOfConnect ? report.substring(OF_CONNECT.length()) : "Invalid argument"));
    }
}
