/** The rules of Services, their endpoints, Ingresses and network policies. */
package dev.kubesim.engine.apiserver.kinds.network;
