/** The points at which a kind's own rules, admission and authorisation plug into the API server's pipeline. */
package dev.kubesim.engine.apiserver.rules;
