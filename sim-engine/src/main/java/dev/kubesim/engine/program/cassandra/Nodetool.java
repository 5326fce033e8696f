package dev.kubesim.engine.program.cassandra;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Multimaps;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Shows a ring's members. They do not gossip: it finds them by the seed's headless Service, and remembers them in the data
 * folder, so that one which has gone shows as down.
 */
public final class Nodetool implements ContainerProgram {
    private static final int GOSSIP_PORT = 7000;
    private static final int MAX_MEMBERS = 100;
    private static final String MEMBERS_FILE = "/cassandra_data/peers";
    private static final String HEADING = """
            Status=Up/Down
            |/ State=Normal/Leaving/Joining/Moving
            --  Address      Load  Tokens  Owns  Host ID                               Rack
            """;

    /** As the catalogue's entry answers, and as a line of the file. */
    private record Member(String host, String address, String datacenter, String rack) {
        static Optional<Member> parse(String line) {
            List<String> words = Splitter.on('\t').splitToList(line.strip());
            return words.size() == 4
                    ? Optional.of(new Member(words.get(0), words.get(1), words.get(2), words.get(3)))
                    : Optional.empty();
        }

        String line() {
            return String.join("\t", host, address, datacenter, rack) + "\n";
        }
    }

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        boolean drains = process.arguments().equals(List.of("drain"));
        if (!drains && !process.arguments().equals(List.of("status"))) {
            throw new NotSimulatedException(
                    "commands other than status and drain are not simulated: a node holds no data");
        }
        Optional<Member> self = greet(context, "127.0.0.1");
        if (self.isEmpty()) {
            process.stderr()
                    .println(
                            "nodetool: Failed to connect to '127.0.0.1:7199' - ConnectException: 'Connection refused'.");
            return Step.exit(1);
        } else if (!drains) {
            show(context, members(context, self.get()));
        }
        return Step.exit(0);
    }

    private static List<Member> members(ProgramContext context, Member self) {
        FileAccess files = context.process().files();
        Map<String, Member> members = new TreeMap<>();
        String before = files.exists(MEMBERS_FILE) ? files.read(MEMBERS_FILE).text() : "";
        context.process().spendOnBytes(before.length());
        before.lines()
                .limit(MAX_MEMBERS)
                .flatMap(line -> Member.parse(line).stream())
                .forEach(member -> members.put(member.host(), member));
        String seed = Cut.at(',', context.containerVariable("CASSANDRA_SEEDS")).before();
        List<String> found = seed.isEmpty()
                ? List.of()
                : context.upstreams().resolve(Cut.at('.', seed).after()).addresses();
        if (!seed.isEmpty()
                && found.isEmpty()
                && members.isEmpty()
                && !Cut.at('.', seed).before().equals(self.host())) {
            context.noteNotice(
                    "Cassandra's gossip is not simulated: a node finds others only through the headless Service of its first seed, and runs alone without it");
        }
        found.stream()
                .limit(MAX_MEMBERS)
                .flatMap(address -> greet(context, address).stream())
                .forEach(member -> members.put(member.host(), member));
        members.put(self.host(), self);
        String after = members.values().stream().map(Member::line).collect(Collectors.joining());
        if (!after.equals(before)) {
            files.write(MEMBERS_FILE, Bytes.utf8(after));
        }
        return List.copyOf(members.values());
    }

    private static void show(ProgramContext context, List<Member> members) {
        Multimaps.index(members, Member::datacenter).asMap().forEach((datacenter, group) -> {
            String title = "Datacenter: " + datacenter;
            context.process().stdout().print(title + "\n" + "=".repeat(title.length()) + "\n" + HEADING);
            for (Member member : group) {
                boolean isUp =
                        greet(context, member.address()).filter(member::equals).isPresent();
                context.process()
                        .stdout()
                        .println((isUp ? "UN  " : "DN  ") + Strings.padEnd(member.address(), 12, ' ')
                                + " ?     32      ?     "
                                + UUID.nameUUIDFromBytes(
                                        Bytes.utf8(member.host()).toArray()) + "  " + member.rack());
            }
        });
    }

    private static Optional<Member> greet(ProgramContext context, String address) {
        return Addresses.isAddress(address)
                ? Member.parse(context.upstreams()
                        .ask(address, GOSSIP_PORT, HttpCall.get("/member", Headers.NONE, ""))
                        .reply()
                        .body()
                        .text())
                : Optional.empty();
    }
}
