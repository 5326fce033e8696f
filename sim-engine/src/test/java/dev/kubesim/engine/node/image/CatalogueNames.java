package dev.kubesim.engine.node.image;

import dev.kubesim.engine.stored.Listing;

/** The names by which running containers, and the images that a lab has added, refer to the catalogue. */
public final class CatalogueNames {
    private CatalogueNames() {}

    public static void addTo(Listing listing) {
        Catalogue catalogue = Catalogue.builtIn();
        catalogue.baseNames().forEach(base -> listing.add("name/image-base", "=" + base));
        catalogue.sharedPrograms().forEach((program, behaviors) -> {
            listing.add("name/image-program", "=" + program);
            behaviors.stream()
                    .filter(behavior -> !behavior.isScript())
                    .forEach(behavior -> listing.add("name/image-program/" + program, "=" + behavior.name()));
        });
    }
}
