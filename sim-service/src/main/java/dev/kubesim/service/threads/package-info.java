/** The threads that all simulations share, and the order in which tenants and labs get them. */
package dev.kubesim.service.threads;
