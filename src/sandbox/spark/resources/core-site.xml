<configuration>
  <property><name>hadoop.tmp.dir</name><value>${run.dir}/hadoop</value></property>
  <property><name>fs.azure.storage.emulator.account.name</name><value>devstoreaccount1</value></property>
  <property><name>fs.s3a.endpoint</name><value>http://127.0.0.1:19000</value></property>
  <property><name>fs.s3a.endpoint.region</name><value>us-east-1</value></property>
  <property><name>fs.s3a.path.style.access</name><value>true</value></property>
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value></property>
  <property><name>fs.s3a.access.key</name><value>sandbox</value></property>
  <property><name>fs.s3a.secret.key</name><value>sandbox-secret</value></property>
  <property><name>fs.s3a.change.detection.mode</name><value>none</value></property>
  <property><name>fs.s3a.attempts.maximum</name><value>1</value></property>
  <property><name>fs.s3a.retry.limit</name><value>1</value></property>
  <property><name>fs.s3.impl</name><value>org.apache.hadoop.fs.s3a.S3AFileSystem</value></property>
  <!-- Spark's Hadoop spells these with units, which the S3 connector of 3.3 cannot read. -->
  <property><name>fs.s3a.threads.keepalivetime</name><value>60</value></property>
  <property><name>fs.s3a.connection.establish.timeout</name><value>5000</value></property>
  <property><name>fs.s3a.connection.timeout</name><value>200000</value></property>
  <property><name>fs.s3a.multipart.purge.age</name><value>86400</value></property>
  <property><name>fs.s3a.connection.ttl</name><value>300000</value></property>
  <!-- Nor can that connector serve its vectored reads. -->
  <property><name>parquet.hadoop.vectored.io.enabled</name><value>false</value></property>
</configuration>
