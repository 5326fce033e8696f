/** Go's text templates, as {@code -o go-template} runs them over an object. */
package dev.kubesim.engine.model.template;
