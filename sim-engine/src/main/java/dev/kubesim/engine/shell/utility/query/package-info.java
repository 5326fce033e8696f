/**
 * {@code jq} and {@code yq}, on one evaluator that counts its work. Values are plain objects that keep their keys in
 * order: {@link dev.kubesim.engine.shell.utility.query.Values} says which.
 */
package dev.kubesim.engine.shell.utility.query;
