package dev.kubesim.engine.program.zookeeper;

import com.google.common.primitives.Ints;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One server's view of its ensemble. There is no leader: a request reads the tree from a majority, takes the newest, and
 * writes it back to them, which has the same outcomes.
 *
 * @param peers the other servers, each as "host:port"
 */
@Stored("zookeeper")
record Ensemble(int id, int clientPort, int quorumPort, String treeFile, List<String> peers) {
    private static final Pattern SERVER = Pattern.compile("server\\.(\\d{1,3})=([^:]+):(\\d{1,5}):\\d+");
    private static final int MAX_SERVERS = 15;

    /** @throws BadInputException if the server would not start */
    static Ensemble read(Context process, String path) {
        String text = process.files().read(path).text();
        process.spendOnBytes(text.length());
        List<String> lines = text.lines().map(String::strip).toList();
        String folder = setting(lines, "dataDir");
        List<Matcher> servers =
                lines.stream().map(SERVER::matcher).filter(Matcher::matches).toList();
        if (servers.size() > MAX_SERVERS) {
            throw new NotSimulatedException("more than " + MAX_SERVERS + " servers are not simulated");
        }
        int id = servers.isEmpty()
                ? 0
                : number(process.files().read(folder + "/myid").text().strip());
        int quorumPort = 0;
        List<String> peers = new ArrayList<>();
        for (Matcher server : servers) {
            if (number(server.group(1)) == id) {
                quorumPort = number(server.group(3));
            } else {
                peers.add(server.group(2) + ":" + server.group(3));
            }
        }
        if (!servers.isEmpty() && quorumPort == 0) {
            throw new BadInputException("My id " + id + " not in the peer list");
        }
        return new Ensemble(
                id, number(setting(lines, "clientPort")), quorumPort, folder + "/snapshot", List.copyOf(peers));
    }

    private static String setting(List<String> lines, String name) {
        return lines.stream()
                .filter(line -> line.startsWith(name + "="))
                .findFirst()
                .orElseThrow(() -> new BadInputException(name + " is not set"))
                .substring(name.length() + 1);
    }

    static int number(String text) {
        Integer number = Ints.tryParse(text);
        if (number == null || number < 0 || number > 65_535) {
            throw new BadInputException(text + " is not a number that it can use");
        }
        return number;
    }

    Bytes stored(Context process) {
        return process.files().exists(treeFile) ? process.files().read(treeFile) : Bytes.utf8("{}");
    }

    /** The newest tree that a majority has; empty without one. */
    Optional<Tree> agreed(ProgramContext context) {
        List<Bytes> copies = askPeers(context, "GET", Bytes.EMPTY);
        copies.add(stored(context.process()));
        return 2 * copies.size() <= peers.size() + 1
                ? Optional.empty()
                : copies.stream()
                        .map(copy -> Tree.parse(copy, context.process()))
                        .max(Comparator.comparingInt(Tree::transaction));
    }

    void commit(ProgramContext context, Tree tree) {
        Bytes text = Bytes.utf8(tree.json().toString());
        context.process().files().write(treeFile, text);
        askPeers(context, "PUT", text);
    }

    private List<Bytes> askPeers(ProgramContext context, String method, Bytes body) {
        List<Bytes> answers = new ArrayList<>();
        peers.forEach(peer -> ask(context, peer, method, body).ifPresent(answers::add));
        return answers;
    }

    /** Empty unless the server at "host:port" is there and serves. */
    static Optional<Bytes> ask(ProgramContext context, String address, String method, Bytes body) {
        Cut parts = Cut.at(':', address);
        return context.upstreams().resolve(parts.before()).addresses().stream()
                .findFirst()
                .map(ip -> context.upstreams()
                        .ask(ip, number(parts.after()), new HttpCall(method, ZooKeeper.PATH, Headers.NONE, body, ""))
                        .reply())
                .filter(reply -> reply.status() == 200)
                .map(HttpReply::body);
    }
}
