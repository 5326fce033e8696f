/** The rules of the kinds that say who may do what: roles, bindings, signing requests, policies and webhooks. */
package dev.kubesim.engine.apiserver.kinds.access;
