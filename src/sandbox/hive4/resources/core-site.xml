<configuration>
  <property><name>hadoop.tmp.dir</name><value>${run.dir}/hadoop</value></property>
  <property><name>fs.defaultFS</name><value>wasb://sandbox@devstoreaccount1</value></property>
  <property><name>fs.azure.storage.emulator.account.name</name><value>devstoreaccount1</value></property>
  <property><name>hadoop.security.authentication</name><value>${sandbox.security}</value></property>
</configuration>
