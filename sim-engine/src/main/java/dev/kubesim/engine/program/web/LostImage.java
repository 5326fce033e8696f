package dev.kubesim.engine.program.web;

import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Catalogue;
import dev.kubesim.engine.node.runtime.ProgramContext;
import java.util.Optional;

/** A server whose image the catalogue has lost has lost its own files with it, and says so as the image's stand-in does. */
public final class LostImage {
    private LostImage() {}

    /** Empty while the image is there. */
    public static Optional<HttpReply> answer(ProgramContext context) {
        if (!context.image().isGeneric()) {
            return Optional.empty();
        }
        Behavior.Route route =
                Catalogue.builtIn().withdrawnBehavior().ports().get(0).routes().get(0);
        context.noteNotice(route.notice());
        return Optional.of(HttpReply.text(route.status(), Notices.PREFIX + route.notice() + "\n"));
    }
}
