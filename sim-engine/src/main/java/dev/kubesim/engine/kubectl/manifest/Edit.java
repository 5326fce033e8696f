package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Editor;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.stream.Collectors;

/** {@code kubectl edit}: hands the objects to an editor, and patches in what comes back. */
public final class Edit implements Verb {
    private static final Flag OUTPUT_PATCH = Flag.bool("output-patch", "Print the patch that is sent.");
    private static final Flag WINDOWS_LINES = Flag.bool("windows-line-endings", "End the lines with CRLF.");

    private static final String HEADER = """
            # Please edit the object below. Lines beginning with a '#' will be ignored,
            # and an empty file will abort the edit. If an error occurs while saving this file will be
            # reopened with the relevant failures.
            #
            """;

    private static final CommandUsage USAGE = CommandUsage.of(
                    "edit", "(TYPE [NAME] | TYPE/NAME... | -f FILE)", "Change objects in an editor")
            .withExamples("deployment web")
            .with(Flags.FILES)
            .with(ObjectPrinter.FLAGS)
            .with(
                    OUTPUT_PATCH,
                    WINDOWS_LINES,
                    Flags.FIELD_MANAGER.byDefault("kubectl-edit"),
                    Flags.VALIDATE,
                    Flags.SAVE_CONFIG,
                    Flags.SUBRESOURCE,
                    Flags.RECORD);

    /** One object as it was handed out. Its resource is kept apart, since a Scale does not name it. */
    record Original(String resource, JsonObject object) {}

    /**
     * The text is with the editor.
     *
     * @param text what was handed out, without the header
     * @param refused whether it is a refused edit, handed back
     */
    @Stored("kubectl-edit")
    record Editing(List<Original> originals, String text, Editor editor, boolean refused) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Editing editing = invocation.state(Editing.class).orElse(null);
        if (editing == null) {
            return start(invocation);
        }
        return editing.editor()
                .takeText(invocation.context())
                .map(saved -> finish(invocation, editing, withoutHeader(saved)))
                .orElseGet(() -> Step.await(editing.editor().end(invocation.context()), editing));
    }

    private static Step start(Invocation invocation) {
        String format = format(invocation);
        List<Original> originals = Selection.listing(invocation, invocation.operands()).fetch().stream()
                .map(item -> new Original(
                        item.type().plural() + "." + item.type().version() + "."
                                + item.type().group(),
                        ObjectPrinter.withoutManagedFields(item.json())))
                .toList();
        if (!invocation.errors().isEmpty()) {
            return invocation.done();
        } else if (originals.isEmpty()) {
            throw new BadInputException("edit cancelled, no objects found");
        }
        JsonObject whole = originals.size() == 1
                ? originals.get(0).object()
                : JsonObject.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "List",
                        "metadata",
                        JsonObject.EMPTY,
                        "items",
                        originals.stream().map(Original::object).toList());
        String text = format.equals("json")
                ? JsonText.indented(whole, "    ") + "\n"
                : YamlText.write(whole, invocation.context());
        String fileName =
                "/tmp/kubectl-edit-" + invocation.context().random().nextInt(Integer.MAX_VALUE) + "." + format;
        return open(invocation, originals, fileName, "", text);
    }

    private static String format(Invocation invocation) {
        return invocation.printer().format().equals("json") ? "json" : "yaml";
    }

    private static Step open(
            Invocation invocation, List<Original> originals, String fileName, String reasons, String text) {
        String content = (format(invocation).equals("json") && reasons.isEmpty() ? "" : HEADER) + reasons + text;
        Editor editor = Editor.open(
                invocation.context(),
                fileName,
                invocation.isOn(WINDOWS_LINES) ? content.replace("\n", "\r\n") : content);
        return Step.await(editor.end(invocation.context()), new Editing(originals, text, editor, !reasons.isEmpty()));
    }

    private static String withoutHeader(String saved) {
        return saved.lines()
                .dropWhile(line -> line.startsWith("#"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    private static Step finish(Invocation invocation, Editing editing, String text) {
        if (editing.refused() && text.equals(editing.text())) {
            throw abandon(
                    invocation, editing, text, new BadInputException("Edit cancelled, no valid changes were saved."));
        } else if (text.isBlank() || text.equals(editing.text())) {
            invocation.remark(
                    text.isBlank() ? "Edit cancelled, saved file was empty." : "Edit cancelled, no changes made.");
            return invocation.done();
        }
        List<Item> before = editing.originals().stream()
                .map(original -> new Item(invocation.discovery().resource(original.resource()), "", original.object()))
                .toList();
        List<JsonObject> after;
        try {
            JsonObject whole = YamlText.parse(text, invocation.context()).asObject();
            after = whole.string("kind").equals("List") ? whole.objects("items") : List.of(whole);
        } catch (BadInputException e) {
            String reasons = reasons(
                    invocation,
                    before.get(0),
                    List.of("<nil>: Invalid value: \"The edited file failed validation\": " + e.getMessage()));
            return open(invocation, editing.originals(), editing.editor().fileName(), reasons, text);
        }
        try {
            String reasons = save(invocation, before, after);
            return reasons.isEmpty()
                    ? invocation.done()
                    : open(invocation, editing.originals(), editing.editor().fileName(), reasons, text);
        } catch (BadInputException | ApiException e) {
            throw abandon(invocation, editing, text, e);
        }
    }

    /** Patches each object, and gives the reasons why any was found invalid, as comment lines. */
    private static String save(Invocation invocation, List<Item> before, List<JsonObject> after) {
        List<Item> originals = after.stream()
                .map(edited -> originalOf(new Resource(edited), before))
                .toList();
        StringBuilder reasons = new StringBuilder();
        for (int index = 0; index < after.size(); index++) {
            Item original = originals.get(index);
            JsonObject edited =
                    invocation.isOn(Flags.SAVE_CONFIG) ? Writes.withLastApplied(after.get(index)) : after.get(index);
            if (edited.equals(original.json())) {
                invocation.report(edited, "skipped");
                continue;
            } else if (invocation.isOn(OUTPUT_PATCH)) {
                invocation.println("Patch: " + PatchType.between(original, edited));
            }
            try {
                invocation.report(invocation.writes().change(original, edited), "edited");
            } catch (ApiException e) {
                if (!e.reason().equals("Invalid")) {
                    throw e;
                }
                List<JsonObject> causes = e.status().object("details").objects("causes");
                reasons.append(reasons(
                        invocation,
                        original,
                        causes.isEmpty()
                                ? List.of(e.status().string("message"))
                                : causes.stream()
                                        .map(cause -> cause.string("field") + ": " + cause.string("message"))
                                        .toList()));
            }
        }
        return reasons.toString();
    }

    private static Item originalOf(Resource edited, List<Item> originals) {
        return originals.stream()
                .filter(original -> original.apiVersion().equals(edited.apiVersion())
                        && original.kind().equals(edited.kind())
                        && original.name().equals(edited.name()))
                .filter(original ->
                        edited.namespace().isEmpty() || edited.namespace().equals(original.namespace()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("At least one of apiVersion, kind and name was changed"));
    }

    private static String reasons(Invocation invocation, Item item, List<String> causes) {
        String subject = item.type().resource() + " " + GoStrings.quote(item.name());
        invocation.remark("error: " + subject + " is invalid");
        return "# " + subject + " was not valid:\n"
                + causes.stream()
                        .map(cause -> "# * " + cause.replace("\n", "\n# ") + "\n")
                        .collect(Collectors.joining())
                + "#\n";
    }

    /** Keeps the text, which is how a Pod's fixed fields are changed: {@code kubectl replace --force -f} that file. */
    private static RuntimeException abandon(
            Invocation invocation, Editing editing, String text, RuntimeException cause) {
        invocation.context().files().write(editing.editor().fileName(), Bytes.utf8(text));
        invocation.remark("A copy of your changes has been stored to "
                + GoStrings.quote(editing.editor().fileName()));
        return cause;
    }
}
