package dev.kubesim.engine.kernel.upgrade;

import java.util.function.Consumer;

/**
 * The step from one version of stored state to the next. Once released it is never edited, so it spells out the names
 * and values that it needs and uses no constant that may change.
 *
 * @param name in lower case with hyphens; the record of the shapes that it changed has that name
 */
public record Upgrade(String name, Consumer<StoredTree> change) {}
