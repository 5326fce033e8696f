package dev.kubesim.engine.kernel.upgrade;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Some inputs named their actor, and none gave a role. */
final class Actors {
    private static final List<String> INPUTS_OF_PEOPLE = List.of(
            "start-command",
            "write-stdin",
            "interrupt",
            "finish-edit",
            "write-file",
            "delete-file",
            "kubernetes-write",
            "pod-exec",
            "inject-fault",
            "heal-fault",
            "set-traffic",
            "remove-traffic",
            "add-image",
            "announce");

    private Actors() {}

    static void upgrade(StoredTree stored) {
        INPUTS_OF_PEOPLE.forEach(type -> stored.each("input/@type=" + type, Actors::giveRole));
        stored.each("section/commands/running/*", Actors::giveRole);
        stored.each("section/commands", commands -> {
            commands.putObject("authors");
            commands.putArray("ofVisitors");
        });
        stored.each("section/scenario-conversation", conversation -> conversation.put("hintIsFree", false));
    }

    private static void giveRole(ObjectNode holder) {
        String name = holder.path("actor").asString("");
        holder.putObject("actor").put("name", name).put("role", "UNRECORDED");
    }
}
