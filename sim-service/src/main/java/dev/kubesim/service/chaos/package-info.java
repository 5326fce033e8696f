/** What acts on a cluster from outside: faults, steady clients, and images for its catalogue. */
package dev.kubesim.service.chaos;
