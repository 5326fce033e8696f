package dev.kubesim.engine.scheduler.framework;

import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A score plugin's view of one Pod. Explanations are asked only for the few nodes that an event shows. */
public record NodeScorer(ToLongFunction<NodeInfo> score, Function<NodeInfo, String> explanation) {}
