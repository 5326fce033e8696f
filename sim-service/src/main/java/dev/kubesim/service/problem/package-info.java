/** The refusals that any layer may give, and that reach a client as RFC 9457 problems. */
package dev.kubesim.service.problem;
