/** The cluster's network: names, proxy rules, Ingress, policy, faults, and the steady clients that use them. */
package dev.kubesim.engine.network;
