/** The verbs about who may do what: auth and certificate. */
package dev.kubesim.engine.kubectl.auth;
