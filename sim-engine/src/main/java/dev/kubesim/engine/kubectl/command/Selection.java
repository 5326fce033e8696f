package dev.kubesim.engine.kubectl.command;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a verb is pointed at: TYPE, TYPE NAME..., TYPE/NAME..., or files, narrowed by the selector flags. */
public final class Selection {
    private static final String NOTHING_GIVEN = """
            You must provide one or more resources by argument or filename.
            Example resource specifications include:
               '-f rsrc.yaml'
               '--filename=rsrc.json'
               '<resource> <name>'
               '<resource>'""";

    private final Invocation invocation;
    private final List<Item> named = new ArrayList<>();
    private final List<ApiResource> listed = new ArrayList<>();
    private boolean single;

    private Selection(Invocation invocation) {
        this.invocation = invocation;
    }

    /** A type without names needs a selector or --all. */
    public static Selection of(Invocation invocation, List<String> operands) {
        return parse(invocation, operands, false);
    }

    /** A type without names means all its objects. */
    public static Selection listing(Invocation invocation, List<String> operands) {
        return parse(invocation, operands, true);
    }

    private static Selection parse(Invocation invocation, List<String> operands, boolean listsByDefault) {
        Selection selection = new Selection(invocation);
        boolean selects = invocation.has(Flags.SELECTOR) || invocation.has(Flags.FIELD_SELECTOR);
        if (invocation.isOn(Flags.ALL) && selects) {
            throw new BadInputException("setting 'all' parameter but found a non empty selector. ");
        } else if (invocation.isOn(Flags.LOCAL) && !operands.isEmpty()) {
            throw new BadInputException(
                    "you must specify resources by --filename when --local is set.\nExample resource specifications include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'");
        } else if (Manifests.areGiven(invocation)) {
            if (!operands.isEmpty()) {
                throw new BadInputException(
                        "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well");
            }
            selection.named.addAll(Manifests.read(invocation));
            selection.single = selection.named.size() == 1;
        } else if (operands.isEmpty()) {
            throw new BadInputException(
                    selects ? "at least one resource must be specified to use a selector" : NOTHING_GIVEN);
        } else if (operands.stream().anyMatch(operand -> operand.contains("/"))) {
            selection.readPairs(operands, selects || invocation.isOn(Flags.ALL));
        } else {
            selection.readTypesAndNames(operands, selects || invocation.isOn(Flags.ALL), listsByDefault);
        }
        return selection;
    }

    private void readPairs(List<String> operands, boolean selects) {
        if (!operands.stream().allMatch(operand -> operand.contains("/"))) {
            throw new BadInputException(
                    "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'");
        } else if (selects) {
            throw new BadInputException(
                    "selectors and the all flag cannot be used when passing resource/name arguments");
        }
        for (String operand : operands) {
            List<String> parts = Splitter.on('/').splitToList(operand);
            if (parts.size() > 2) {
                throw new BadInputException("arguments in resource/name form may not have more than one slash");
            } else if (parts.contains("") || parts.get(0).contains(",")) {
                throw new BadInputException("arguments in resource/name form must have a single resource and name");
            }
            name(invocation.discovery().resource(parts.get(0)), parts.get(1));
        }
        single = operands.size() == 1;
    }

    private void readTypesAndNames(List<String> operands, boolean selects, boolean listsByDefault) {
        List<String> names = operands.subList(1, operands.size());
        if (selects && !names.isEmpty()) {
            throw new BadInputException("name cannot be provided when a selector is specified");
        }
        Map<String, ApiResource> types = new LinkedHashMap<>();
        for (String word : Splitter.on(',').omitEmptyStrings().split(operands.get(0))) {
            List<ApiResource> category = invocation.discovery().category(word);
            (category.isEmpty() ? List.of(invocation.discovery().resource(word)) : category)
                    .forEach(type -> types.putIfAbsent(type.kind().resource(), type));
        }
        if (names.isEmpty() && !selects && !listsByDefault) {
            throw new BadInputException("resource(s) were provided, but no name was specified");
        } else if (names.isEmpty()) {
            listed.addAll(types.values());
        }
        types.values().forEach(type -> names.forEach(name -> name(type, name)));
        single = named.size() == 1;
    }

    private void name(ApiResource type, String name) {
        if (type.kind().isNamespaced() && invocation.isOn(Flags.ALL_NAMESPACES)) {
            throw new BadInputException("a resource cannot be retrieved by name across all namespaces");
        }
        ObjectKey key = new ObjectKey(type.kind().isNamespaced() ? invocation.namespace() : "", name);
        named.add(new Item(type, "", type.kind().newObject(key)));
    }

    /** The objects given by name or file, not yet fetched. */
    public List<Item> named() {
        return Collections.unmodifiableList(named);
    }

    /** The types that are to be listed. */
    public List<ApiResource> listed() {
        return Collections.unmodifiableList(listed);
    }

    /** Whether exactly one object was asked for, so that it prints as itself and not as a List. */
    public boolean isSingle() {
        return single;
    }

    public boolean isNamespaced() {
        return Stream.concat(listed.stream(), named.stream().map(Item::resource))
                .allMatch(type -> type.kind().isNamespaced());
    }

    /** The live objects, or with --local those of the files. What cannot be fetched is a deferred error. */
    public List<Item> fetch() {
        if (invocation.isOn(Flags.LOCAL)) {
            return named();
        }
        List<Item> items = new ArrayList<>(invocation
                .stages()
                .items(
                        named,
                        (item, found) ->
                                found.accept(item.with(invocation.client().send(request(item))))));
        items.addAll(fetchListed());
        return items;
    }

    public List<Item> fetchListed() {
        return invocation
                .stages()
                .items(
                        listed,
                        (type, found) -> Client.itemsOf(type.kind(), list(type, request(type)))
                                .forEach(object -> found.accept(new Item(type, "", object))));
    }

    public ApiRequest request(Item item) {
        return invocation.client().request("GET", item.path(invocation.text(Flags.SUBRESOURCE)));
    }

    public ApiRequest request(ApiResource type) {
        return invocation
                .client()
                .listing(
                        type.kind(),
                        invocation.scope(),
                        invocation.text(Flags.SELECTOR),
                        invocation.text(Flags.FIELD_SELECTOR));
    }

    /** A whole list or Table. No time passes between pages, so it is fetched in pages only when --chunk-size is typed. */
    public JsonObject list(ApiResource type, ApiRequest request) {
        try {
            ApiRequest first = invocation.has(Flags.CHUNK_SIZE)
                    ? request.withQuery("limit", invocation.text(Flags.CHUNK_SIZE))
                    : request;
            JsonObject page = invocation.client().send(first);
            String field = page.has("rows") ? "rows" : "items";
            List<Json> all = new ArrayList<>(page.array(field).items());
            while (!page.object("metadata").string("continue").isEmpty()) {
                page = invocation
                        .client()
                        .send(first.withQuery(
                                "continue", page.object("metadata").string("continue")));
                all.addAll(page.array(field).items());
            }
            return page.with(field, all);
        } catch (ApiException e) {
            throw e.code() == 400 || e.isNotFound() ? unlistable(type.kind(), request, e) : e;
        }
    }

    private static ApiException unlistable(Kind<?> kind, ApiRequest request, ApiException cause) {
        String resource = "\"" + kind.group() + "/" + kind.version() + ", Resource=" + kind.plural() + "\"";
        String labels = request.parameter("labelSelector");
        String fields = request.parameter("fieldSelector");
        String attempt = labels.isEmpty() && fields.isEmpty()
                ? "Unable to list " + resource
                : "Unable to find " + resource + " that match label selector " + GoStrings.quote(labels)
                        + ", field selector " + GoStrings.quote(fields);
        return new ApiException(cause.status().with("message", attempt + ": " + cause.getMessage()));
    }

    /** "No resources found", with the namespace if one was searched. */
    public void remarkOnNothing() {
        boolean scoped = isNamespaced() && !invocation.isOn(Flags.ALL_NAMESPACES);
        invocation.remark("No resources found" + (scoped ? " in " + invocation.namespace() + " namespace." : ""));
    }
}
