package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.utility.files.Tarballs;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Helm's storage: a Secret or a ConfigMap for each revision. Every method that takes a step's name is one step. */
public final class ReleaseStore {
    static final String NOT_FOUND = "release: not found";
    private static final ImmutableList<String> OWN_LABELS =
            ImmutableList.of("name", "owner", "status", "version", "createdAt", "modifiedAt");
    private static final CharMatcher BASE64 = CharMatcher.ascii()
            .and(CharMatcher.forPredicate(Character::isLetterOrDigit))
            .or(CharMatcher.anyOf("+/=\r\n"));
    private static final Comparator<Resource> NEWEST_FIRST =
            Comparator.comparingInt(ReleaseStore::revisionOf).reversed();

    private final HelmClient cluster;
    private final HelmCall call;
    private final HelmSteps steps;
    private final Kind<Resource> kind;

    public ReleaseStore(HelmClient cluster) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.steps = call.steps();
        this.kind = switch (call.settings().driver()) {
            case "", "secret", "secrets" -> Kinds.SECRET;
            case "configmap", "configmaps" -> Kinds.CONFIG_MAP;
            case "memory", "sql" ->
                throw new NotSimulatedException(
                        "HELM_DRIVER=" + call.settings().driver() + " is not simulated: use secret or configmap");
            default ->
                throw new BadInputException(
                        "unknown driver " + quote(call.settings().driver()));
        };
    }

    static void requireOwnLabelsFree(JsonObject labels) {
        if (OWN_LABELS.stream().anyMatch(labels::has)) {
            throw new BadInputException("user supplied labels contains system reserved label name. System labels: ["
                    + String.join(" ", OWN_LABELS) + "]");
        }
    }

    /** A revision, or for 0 the last. */
    public HelmRelease content(String name, long revision) {
        HelmRelease.requireValidName(name, "releaseContent: Release name is invalid");
        return (revision <= 0 ? last("content", name) : revision("content", name, revision))
                .orElseThrow(() -> new BadInputException(NOT_FOUND));
    }

    public Optional<HelmRelease> last(String step, String name) {
        return optional(step, () -> firstReadable(query(name, "")));
    }

    Optional<HelmRelease> lastDeployed(String step, String name) {
        return optional(step, () -> firstReadable(query(name, ",status=" + HelmRelease.DEPLOYED)));
    }

    Optional<HelmRelease> revision(String step, String name, long revision) {
        String key = objectName(name, revision);
        return optional(
                step,
                () -> HelmFailure.explaining(
                                "get: failed to get " + quote(key),
                                () -> cluster.client().find(path(key)))
                        .map(found -> HelmFailure.explaining(
                                "get: failed to decode data " + quote(key), () -> decode(new Resource(found))))
                        .map(release -> release.withLabels(OWN_LABELS.stream()
                                .reduce(release.labels(), JsonObject::without, (_first, last) -> last))));
    }

    /** Summaries, the newest first. */
    public List<HelmRelease> history(String step, String name) {
        List<HelmRelease> found =
                summaries(step, () -> query(name, "").stream().map(List::of).toList());
        if (found.isEmpty()) {
            throw new BadInputException(NOT_FOUND);
        }
        return found;
    }

    /** Summaries of a namespace's releases, or with "" of all: of every revision, or of the last of each. */
    public List<HelmRelease> list(String namespace, boolean hasEveryRevision) {
        return summaries("list", () -> {
            SortedMap<String, List<Resource>> groups = new TreeMap<>();
            for (Resource stored : HelmFailure.explaining("list: failed to list", () -> select(namespace, ""))) {
                String group =
                        hasEveryRevision ? stored.name() : stored.labels().string("name");
                groups.computeIfAbsent(stored.namespace() + "/" + group, _key -> new ArrayList<>())
                        .add(stored);
            }
            return List.copyOf(groups.values());
        });
    }

    /** @param maxHistory how many revisions there may be afterwards; 0 is no limit */
    void create(HelmRelease release, long maxHistory) {
        if (maxHistory > 0) {
            steps.act("trim", () -> trim(release.name(), maxHistory - 1));
        }
        steps.act("store", () -> {
            try {
                cluster.client().post(Client.path(kind, call.settings().namespace()), encode(release, "createdAt"));
            } catch (ApiException e) {
                throw new BadInputException(
                        e.reason().equals("AlreadyExists")
                                ? "release: already exists"
                                : "create: failed to create: " + e.getMessage(),
                        e);
            }
        });
    }

    void update(String step, HelmRelease release) {
        steps.act(step, () -> write(release));
    }

    /** An update whose failure is only logged. */
    void record(String step, HelmRelease release) {
        steps.act(step, () -> tryToWrite(release));
    }

    void supersedeDeployed(String name) {
        steps.act(
                "supersede",
                () -> steps.each(
                        "each",
                        steps.tree("find", () -> query(name, ",status=" + HelmRelease.DEPLOYED))
                                .asArray()
                                .view(Resource::new),
                        stored -> {
                            firstReadable(List.of(stored))
                                    .ifPresent(release -> tryToWrite(release.withStatus(HelmRelease.SUPERSEDED)));
                            return JsonNull.NULL;
                        }));
    }

    void purge(String name) {
        steps.act("purge", () -> query(name, "").forEach(this::delete));
    }

    private void tryToWrite(HelmRelease release) {
        HelmFailure.attempt(() -> write(release))
                .ifPresent(failure -> call.warn(
                        "failed to update release",
                        "name",
                        release.name(),
                        "revision",
                        Integer.toString(release.revision()),
                        "error",
                        failure.message()));
    }

    private void write(HelmRelease release) {
        Client client = cluster.client();
        HelmFailure.explain(
                "update: failed to update",
                () -> client.send(client.request("PUT", path(objectName(release.name(), release.revision())))
                        .withBody(encode(release, "modifiedAt"))));
    }

    /** The oldest go first, but never the last that was deployed. */
    private void trim(String name, long kept) {
        List<Resource> all = query(name, "");
        Optional<Resource> deployed = all.stream()
                .filter(stored -> stored.labels().string("status").equals(HelmRelease.DEPLOYED))
                .findFirst();
        Lists.reverse(all).stream()
                .filter(stored -> !deployed.equals(Optional.of(stored)))
                .limit(Math.max(0, all.size() - kept))
                .forEach(this::delete);
    }

    private void delete(Resource stored) {
        cluster.client().send(cluster.client().request("DELETE", path(stored.name())));
    }

    private Optional<HelmRelease> optional(String step, Supplier<Optional<HelmRelease>> read) {
        return Optional.of(steps.tree(
                        step, () -> read.get().map(HelmRelease::toTree).orElse(JsonNull.NULL)))
                .filter(tree -> !tree.isNull())
                .map(HelmRelease::fromTree);
    }

    /** The first that can be read of each group. */
    private List<HelmRelease> summaries(String step, Supplier<List<List<Resource>>> groups) {
        return steps
                .tree(
                        step,
                        () -> steps.each(
                                "decode",
                                steps.tree("find", groups).asArray().items(),
                                group -> firstReadable(group.asArray().view(Resource::new))
                                        .map(release -> release.summary().toTree())
                                        .orElse(JsonNull.NULL)))
                .asArray()
                .items()
                .stream()
                .map(HelmRelease::fromTree)
                .toList();
    }

    private List<Resource> query(String name, String more) {
        return HelmFailure.explaining(
                "query: failed to query with labels",
                () -> select(call.settings().namespace(), ",name=" + name + more));
    }

    private List<Resource> select(String namespace, String more) {
        return cluster.client().list(kind, namespace, "owner=helm" + more, "").stream()
                .map(Resource::new)
                .sorted(NEWEST_FIRST)
                .toList();
    }

    private Optional<HelmRelease> firstReadable(List<Resource> candidates) {
        for (Resource stored : candidates) {
            try {
                return Optional.of(decode(stored));
            } catch (BadInputException damaged) {
                // Helm passes over it too.
            }
        }
        return Optional.empty();
    }

    private HelmRelease decode(Resource stored) {
        Bytes data = Bytes.utf8(stored.json().object("data").string("release"));
        Bytes packed = fromBase64(kind.equals(Kinds.SECRET) ? fromBase64(data) : data);
        Bytes text = Tarballs.isGzip(packed) ? Tarballs.gunzip(packed, call.context()) : packed;
        call.context().charge(15L * text.size());
        HelmRelease release = new HelmRelease(JsonText.parse(text.text()).asObject(), stored.labels());
        // Go refuses a bad time as it decodes, so that one such release does not spoil a listing.
        HelmTimes.parse(release.lastDeployed());
        return release;
    }

    private Bytes fromBase64(Bytes text) {
        call.context().charge(5L * text.size());
        try {
            return Bytes.copyOf(
                    Base64.getDecoder().decode(CharMatcher.anyOf("\r\n").removeFrom(text.text())));
        } catch (IllegalArgumentException e) {
            int offset = BASE64.negate().indexIn(text.text());
            throw new BadInputException(
                    "illegal base64 data at input byte " + (offset < 0 ? text.size() / 4 * 4 : offset), e);
        }
    }

    private JsonObject encode(HelmRelease release, String timeLabel) {
        Context context = call.context();
        Bytes packed = Tarballs.gzip(Bytes.utf8(HelmRelease.ORDER.compact(release.json(), context)), context);
        context.charge(8L * packed.size());
        String data = Base64.getEncoder().encodeToString(packed.toArray());
        JsonObject labels = release.labels()
                .withDefault(timeLabel, Long.toString(context.now() / 1000))
                .with("name", release.name())
                .with("owner", "helm")
                .with("status", release.status())
                .with("version", Integer.toString(release.revision()));
        JsonObject object =
                kind.newObject(JsonObject.of("name", objectName(release.name(), release.revision()), "labels", labels));
        return kind.equals(Kinds.SECRET)
                ? object.with("type", "helm.sh/release.v1")
                        .with(
                                "data",
                                JsonObject.of("release", Base64.getEncoder().encodeToString(data.getBytes(UTF_8))))
                : object.with("data", JsonObject.of("release", data));
    }

    private String path(String objectName) {
        return Client.path(kind, new ObjectKey(call.settings().namespace(), objectName), "");
    }

    private static String objectName(String name, long revision) {
        return "sh.helm.release.v1." + name + ".v" + revision;
    }

    private static int revisionOf(Resource stored) {
        return requireNonNullElse(Ints.tryParse(stored.labels().string("version")), 0);
    }
}
