/**
 * Go's text templates, for {@code -o go-template} and for charts. A template's value is a {@code String}, a {@code
 * Boolean}, a {@code Double}, or one of the {@code Go} types here, and never null.
 */
package dev.kubesim.engine.model.template;
